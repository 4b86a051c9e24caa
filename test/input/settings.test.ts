import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { parse, stringify } from 'yaml';
import { z } from 'zod';
import { lastSettingsOf, optionsToGoOn, rememberSettings } from '../../jobs/settings/last-settings.js';
import { checkLimits, checkSpelling } from '../../jobs/settings/limits.js';
import { readSettings } from '../../jobs/settings/file.js';
import { SETTINGS } from '../../jobs/settings/index.js';
import { settingsSchema } from '../../jobs/settings/schema.js';
import { DEFAULT_MIN_RELEVANCE } from '../../learn/judge.js';
import { nearest } from '../../schemas/suggest.js';
import { DEFAULT_TIMEOUT_MS } from '../../web/http-client.js';
import { dowser } from '../support/command.js';
import { fileWith, fixture, folderWith } from '../support/scratch.js';
import { serveWeb } from '../support/site.js';

const DIR = { dir: 'd' };
const read = (content, given = DIR) => readSettings(fileWith('s.yaml', content), given);

describe('a settings file', () => {
  const about = ['diving: the bends, "DCS"', '减压病：潜水'];
  const expected = { ...DIR, about, maxPages: 10_000, delay: 0.5, sameSite: true, strategy: 'best-first' };
  const plain = { about, maxPages: 10_000, delay: 0.5, sameSite: true, strategy: 'best-first' };
  const list = `\n  - 'diving: the bends, "DCS"'\n  - 减压病：潜水\n`;
  const rest = 'delay: 0.5\nsameSite: true\nstrategy: best-first';
  for (const [form, content] of Object.entries({
    YAML: stringify(plain),
    'JSON with tabs, a schema and a version': JSON.stringify({ $schema: 'x', version: 1, ...plain }, null, '\t'),
    'JSON with comments and a last comma': `// mine\n${JSON.stringify(plain, null, 2).replace(/\n}/, ', // so\n/* end */}')}`,
    'UTF-16 with CRLF': Buffer.from(`\ufeff${stringify(plain).replaceAll('\n', '\r\n')}`, 'utf16le'),
    'a fence from a chat': `Here it is:\n\n\`\`\`yaml\n${stringify(plain)}\`\`\`\n\nGood luck!`,
    'flags for keys, and values as people write them': `About:${list}--max-pages: 10,000\ndelay: 500 ms\nsame_site: Yes\nstrategy: Best First\ncontact:`,
    'a Chinese keyboard': `about：${list.replaceAll('  ', '\u3000')}maxPages：１００００\ndelay：0,5\nsameSite：是\nstrategy： “best-first”`,
    'tabs, and no space after a colon': `about:${list.replaceAll('  ', '\t')}maxPages:10000\n${rest}\n---\n`,
  })) {
    it(`is read from ${form}`, async () => assert.deepEqual(await read(content), expected));
  }

  it('gives back any text that was written to it', async () => {
    const word = fc.constantFrom(
      'a',
      ' ',
      '"',
      "'",
      ': ',
      '#',
      ' // ',
      '\\',
      ',',
      '{',
      '[',
      '-',
      '减',
      '：',
      '/*',
      '*/',
    );
    const text = fc.array(word, { maxLength: 8 }).map((parts) => `x${parts.join('')}x`);
    const property = fc.asyncProperty(text, fc.constantFrom(stringify, JSON.stringify), async (contact, write) =>
      assert.equal((await read(write({ contact }))).contact, contact),
    );
    await fc.assert(property, { seed: 1, numRuns: 150 });
  });

  it('takes lists as blocks of lines, and without a space after each dash', async () =>
    assert.deepEqual(await read('denyPattern: |\n  a b\n  c\ndenyDomain:\n  -a.test\n  -b.test'), {
      ...DIR,
      denyPattern: ['a b', 'c'],
      denyDomain: ['a.test', 'b.test'],
    }));

  it('takes paths from its own folder, and leaves alone what is no path', async () => {
    const folder = folderWith({
      'conf/s.yaml':
        'dir: ..\\out\nseeds: [lists\\Seeds.TXT, example.org/a.html]\nmodel: m.model\nwords: [price, w.txt]\nstrategy: levels',
      'conf/lists/seeds.txt': '',
      'conf/m.model': '',
      'conf/w.txt': '',
      'conf/levels': '',
    });
    assert.deepEqual(await readSettings(join(folder, 'conf/s.yaml')), {
      dir: join(folder, 'out'),
      seeds: [join(folder, 'conf/lists/seeds.txt'), 'example.org/a.html'],
      model: join(folder, 'conf/m.model'),
      words: ['price', join(folder, 'conf/w.txt')],
      strategy: 'levels',
    });
  });

  it('yields to what is given, and its model yields to a description', async () => {
    const given = { ...DIR, about: 'x', watch: false, denyDomain: ['b.test'], delay: undefined };
    const options = await read(
      'model: lost\ntopic: a\nwatch: true\ndenyDomain: [a.test]\ndelay: 2m\naddStage: no',
      given,
    );
    assert.deepEqual(options, { ...given, delay: 120, addStage: false });
  });

  for (const [content, message] of [
    ['delay: 1\nmaxPage: 5', /s\.yaml, line 2: there is no setting "maxPage"\. Did you mean "maxPages"\?/],
    ['{\n"dealy": 1}', /line 2: .*Did you mean "delay"/],
    ['colour: red', /no setting "colour"\. The keys are the flags/],
    ['strategy: best-frist', /line 1, strategy: "best-frist" is not one of default, .* Did you mean "best-first"/],
    ['maxPages: 1.000', /"1\.000" is not a whole number of 1 or more/],
    ['delay: 1,500', /"1,500" is not a number of seconds from 0 to 86400/],
    ['maxBytes: 2 litres', /is not a whole number of bytes .* 500MB/],
    ['watch: maybe', /"maybe" is not true or false/],
    ['maxPages: [1, 2]', /takes one value/],
    ['maxPages: 1\nmax-pages: 2', /line 2: maxPages is given twice/],
    ['about: a\nabout: b', /line 2 .* given twice\. For several values, write a list/],
    ['about: diving: the bends', /line 1 .*Put quotes around/],
    ['allowDomain:\n  - *.example.org', /line 2 .* starts with "\*"/],
    ['{"denyPattern": "\\.pdf"}', /a backslash begins an escape/],
    ['{"model": "models\\new"}', /model: in double quotes, a backslash begins an escape/],
    ['\ndenyPattern: (a', /line 2, denyPattern: .*regular expression/],
    ['allowNet: lan', /line 1, allowNet: "lan" is not a network/],
    ['seeds: lost.txt', /line 1, seeds: .*lost\.txt does not exist/],
    ['seeds: htp://a.test', /line 1, seeds: .*not an http or https address/],
    ['version: 2', /reads settings of version 1/],
    ['dir = "a"', /holds no settings/],
    ['', /holds no settings/],
  ]) {
    it(`is refused with ${message.source.replaceAll('\\', '')}`, () =>
      assert.rejects(read(content), { name: 'UsageError', message }));
  }

  it('needs a folder', () => assert.rejects(read('delay: 1', {}), /names no folder/));

  it('is refused without a word of its secrets', async () => {
    for (const content of [
      'auth: a.test=hunter2',
      'header:\n  - a.test=Key: hunter2',
      'header: a.test=Key: hunter2',
      'auth: "a.test=me:\\hunter2"',
      'auth a.test=hunter2: x',
      'auth: !hunter2',
      'auth: *hunter2',
      'auth: "a" hunter2',
      'auth: |hunter2',
      'proxy: ftp://me:hunter2@a.test',
    ])
      await assert.rejects(read(content), ({ message }) => /line \d/.test(message) && !/unter2/.test(message), content);
  });

  it('runs a crawl, under the flags', async () => {
    const site = await serveWeb(30);
    const folder = folderWith({
      'seeds.txt': `${site.url}/0`,
      's.yaml': `dir: out\nseeds: seeds.txt\nmodel: ${fixture('penguins.mjs')}\ndelay: 0\nmaxPages: 20\njson: true\nwatch: true\nsitemaps: false`,
    });
    const { lines } = await dowser('crawl', '--settings', join(folder, 's.yaml'), '--max-pages', '3', '--no-watch');
    assert.equal(lines[0].fetched, 3);
    assert.deepEqual(lastSettingsOf(join(folder, 'out')).options, {
      maxPages: 3,
      delay: 0,
      watch: false,
      sitemaps: false,
    });
  });
});

describe('the settings', () => {
  const schema = z.fromJSONSchema(settingsSchema());
  const manual = readFileSync('docs/settings.md', 'utf8');

  it('have their schema in the package: write it with "dowser schema"', () =>
    assert.deepEqual(JSON.parse(readFileSync('assets/settings.schema.json', 'utf8')), settingsSchema()));

  it("have a schema that takes the manual's example and each default, and refuses what is wrong", () => {
    schema.parse(parse(/```yaml\n([^]*?)```/.exec(manual)[1]));
    for (const [name, { default: usual }] of Object.entries(SETTINGS)) schema.parse({ [name]: usual });
    schema.parse({ maxBytes: '2 GiB', maxTime: '1.5h', levels: [3, 'a.test=2'], strategy: 'mine.ts', addStage: false });
    for (const wrong of [{ maxPage: 1 }, { maxPages: 0.5 }, { device: 'tpu' }, { delay: 'slow' }, { about: [1] }])
      assert.equal(schema.safeParse(wrong).success, false);
  });

  it('are all in the manual', () =>
    assert.deepEqual(
      Object.keys(SETTINGS).filter((name) => !manual.includes(`\`${name}\``)),
      [],
    ));

  it('show the defaults that lower layers take', () =>
    assert.deepEqual(
      [SETTINGS.minRelevance.default, SETTINGS.timeout.default * 1000],
      [DEFAULT_MIN_RELEVANCE, DEFAULT_TIMEOUT_MS],
    ));

  it('are checked when a program gives them', () => {
    assert.throws(() => checkLimits({ maxTime: '2h' }), /maxTime must be a number of seconds .* not "2h"/);
    assert.throws(() => checkLimits({ device: 'gup' }), /Did you mean "gpu"/);
    assert.throws(() => checkSpelling({ maxPage: 1 }), /Did you mean "maxPages"/);
    checkLimits({ delay: 1e-7, maxPages: Number.MAX_SAFE_INTEGER, timeout: 1.125, maxBytes: 1500 });
    checkSpelling({ connect() {}, onProgress() {}, myOwnNote: 1 });
  });

  it('are remembered without secrets, and a folder can hand over no program', () => {
    const dir = folderWith();
    rememberSettings(dir, { dir, delay: 2, refresh: true, auth: 'a.test=me:secret' });
    assert.deepEqual(lastSettingsOf(dir), { options: { delay: 2 }, withheld: ['auth'] });
    assert.throws(() => optionsToGoOn(dir), /not stored \(auth\)/);
    const options = { delay: 2, browser: '/bin/x', model: 'x.mjs', strategy: 'x.mjs', addStage: 'x.mjs', dir: '/' };
    const foreign = folderWith({ 'last-settings.json': JSON.stringify({ version: 1, options, withheld: [] }) });
    assert.deepEqual(lastSettingsOf(foreign).options, { delay: 2 });
  });
});

describe('a misspelt name', () => {
  it('gets the nearest, if any is near', () => {
    const names = ['jsonl', 'csv', 'xml', 'breadth-first', '鸟类学'];
    assert.deepEqual(
      ['json', 'cvs', 'breadth', 'BREDTH_FIRST', '鸟类', 'pdf', '', 'x'].map((typed) => nearest(typed, names)),
      ['jsonl', 'csv', 'breadth-first', 'breadth-first', '鸟类学', undefined, undefined, undefined],
    );
  });

  it('gets a suggestion on the command line', async () => {
    const cases = [
      [['crwal'], /Did you mean crawl/],
      [['status', '--dri', 'x'], /Did you mean --dir/],
      [['status'], /required option '--dir <dir>'/],
      [['crawl', '–dir', 'x'], /Write --dir, with two hyphens/],
      [['crawl', '--strategy', 'tunneling'], /Did you mean "tunnelling"/],
      [['train', 'x', '--out', 'y', '--preset', 'papre'], /Did you mean "paper"/],
      [['export', '--dir', 'x', '--format', 'json'], /Did you mean "jsonl"/],
    ];
    for (const [words, message] of cases) {
      const { status, stderr } = await dowser(...words);
      assert.match(stderr, message);
      assert.equal(status, 2);
    }
  });
});
