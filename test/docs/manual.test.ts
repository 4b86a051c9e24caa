import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { dowser } from '../support/command.js';

const filesIn = (folder, ending) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => name.endsWith(ending))
    .map((name) => join(folder, name));
const read = (path) => readFileSync(path, 'utf8');
const all = (pattern, text) => [...text.matchAll(pattern)].map((match) => match[1]);

const MANUAL = ['README.md', ...filesIn('docs', '.md')];
const FENCED = /^```(\w*)\n([^]*?)^```/gm;

const proseOf = (page) => read(page).replace(FENCED, '');
const spansOf = (page) => all(/`([^`]+)`/g, proseOf(page));
/** A flag that is written with `=` is Node's. */
const flagsIn = (text) => all(/(?<![\w-])(--[a-z][a-z-]*)(?![a-z=-])/g, text);

/** As GitHub makes them. */
const anchorsOf = (page) =>
  all(/^#+ (.*)/gm, proseOf(page)).map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );

/** Each `dowser COMMAND …` of a page, as the command and the rest. */
function commandsOf(page) {
  const lines = [...read(page).matchAll(FENCED)]
    .filter(([, language]) => language === 'sh' || language === 'console')
    .flatMap(([, , text]) => text.replaceAll('\\\n', '').split('\n'));
  return [...lines, ...spansOf(page)]
    .flatMap((line) => [...line.matchAll(/(?<![\w./-])dowser ([a-z][a-z-]*)([^#|&]*)/g)])
    .map(([, command, rest]) => ({ command, rest }));
}

/** The help of `crawl` leaves out the opposite of each switch, which only serves to overrule a settings file. */
async function flagsTakenBy(command) {
  const { stdout: help } = await dowser(command, '--help');
  const switches = command === 'crawl' ? all(/^ {2}--(?:no-)?([a-z-]+) {2}/gm, help) : [];
  return [...all(/^ {2}(?:-\w, )?(--[a-z-]+)/gm, help), ...switches.flatMap((name) => [`--${name}`, `--no-${name}`])];
}

describe('the manual', () => {
  const flagsOf = new Map();
  before(async () => {
    const names = all(/^ {2}([a-z][a-z-]*)/gm, (await dowser('--help')).stdout);
    for (const name of names) flagsOf.set(name, await flagsTakenBy(name));
  });

  it('has links that lead to a file, and to a heading in it', () => {
    const broken = [...MANUAL, 'CHANGELOG.md', 'bench/README.md'].flatMap((page) =>
      all(/\]\((?!https?:)([^)]+)\)/g, proseOf(page))
        .filter((link) => {
          const [path, anchor] = link.split('#');
          const target = path ? join(dirname(page), path) : page;
          return !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor));
        })
        .map((link) => `${page}: ${link}`),
    );
    assert.deepEqual(broken, []);
  });

  it('lists every page in the README', () => {
    const unlisted = filesIn('docs', '.md').filter((page) => !read('README.md').includes(`](${page})`));
    assert.deepEqual(unlisted, []);
  });

  it('shows every command, and each only with flags that it takes', () => {
    const shown = MANUAL.flatMap(commandsOf);
    const wrong = shown.flatMap(({ command, rest }) =>
      flagsOf.has(command)
        ? flagsIn(rest)
            .filter((flag) => !flagsOf.get(command).includes(flag))
            .map((flag) => `${command} ${flag}`)
        : [command],
    );
    assert.deepEqual(wrong, []);
    const missing = [...flagsOf.keys()].filter((name) => !shown.some(({ command }) => command === name));
    assert.deepEqual(missing, ['help']);
  });

  it('names only flags that exist', () => {
    const known = new Set([...flagsOf.values()].flat());
    const benchmarks = filesIn('bench', '.ts').map(read).join();
    const exists = (flag, page) => known.has(flag) || (page.endsWith('figures.md') && benchmarks.includes(flag));
    const unknown = MANUAL.flatMap((page) =>
      spansOf(page)
        .filter((span) => span.startsWith('--'))
        .flatMap(flagsIn)
        .filter((flag) => !exists(flag, page))
        .map((flag) => `${page}: ${flag}`),
    );
    assert.deepEqual(unknown, []);
  });

  it('names only benchmarks that exist', () => {
    const scripts = all(/([\w/-]+\.ts)\b/g, read('docs/figures.md'));
    assert.ok(scripts.length > 0);
    assert.deepEqual(
      scripts.filter((script) => !existsSync(script) && !existsSync(join('bench', script))),
      [],
    );
  });
});
