import assert from 'node:assert/strict';
import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import Database from 'libsql';
import { Ledger } from '../../frontier/ledger.js';
import { Scope } from '../../frontier/scope.js';
import { Strategy } from '../../frontier/strategies/strategy.js';
import { FrontierStore } from '../../store/frontier-store.js';
import { postAddress } from '../../web/url.js';
import { scoredAt } from '../support/scored.js';
import { fixture, folderWith } from '../support/scratch.js';
import { responseTo } from '../support/visits.js';

const CURSORS = { fetched: 0, scored: 0, generation: 0 };
const open = (options = {}, store = new FrontierStore(':memory:')) => new Ledger(store, options);

function fetchOne(ledger, host, answer = {}) {
  const request = ledger.peek(host);
  if (!request) return undefined;
  ledger.take(request);
  ledger.settle(request, responseTo(request.url, 'body', answer));
  return request.url;
}

function drain(ledger, ...hosts) {
  const urls = [];
  for (const host of hosts) for (let url; (url = fetchOne(ledger, host));) urls.push(url);
  return urls;
}

const redirectTo = (url) => ({ status: 302, headers: `Location: ${url}\r\n` });

describe('the ledger', () => {
  const urlOf = (page) => `http://h${page % 3}/${page}`;
  const HOSTS = ['h0', 'h1', 'h2'];
  const pages = fc.array(fc.tuple(fc.nat(20), fc.array(fc.nat(60), { maxLength: 12 })), { maxLength: 25 });
  const scored = (list) =>
    list.map(([tenths, links], at) => scoredAt(`http://source/${at}`, tenths / 20, links.map(urlOf)));

  it('gives the same order from disk as from memory, after a restart, and with every page taken twice', () => {
    const property = fc.property(pages, fc.integer({ min: 4, max: 12 }), (list, mostHeld) => {
      const roomy = open();
      roomy.learn(scored(list));
      const store = new FrontierStore(':memory:');
      const cramped = open({ mostHeld }, store);
      cramped.learn([...scored(list), ...scored(list)]);
      cramped.flush();
      const reopened = open({ mostHeld }, store);
      assert.deepEqual(reopened.counts, roomy.counts);
      assert.deepEqual(drain(reopened, ...HOSTS), drain(roomy, ...HOSTS));
      assert.equal(reopened.counts.waiting, 0);
    });
    fc.assert(property, { seed: 1, numRuns: 60 });
  });

  it('gives each URL once while links keep coming and little is held', () => {
    const property = fc.property(pages, (list) => {
      const ledger = open({ mostHeld: 4 });
      const given = scored(list).flatMap((page, at) => (ledger.learn([page]), fetchOne(ledger, HOSTS[at % 3]) ?? []));
      const all = [...given, ...drain(ledger, ...HOSTS)];
      assert.deepEqual(all.sort(), [...new Set(list.flatMap(([, links]) => links.map(urlOf)))].sort());
    });
    fc.assert(property, { seed: 2, numRuns: 60 });
  });

  it('fetches a request back from the disk for any link while there is time, and then only for a better one', () => {
    const ledger = open({ mostHeld: 4 });
    const many = Array.from({ length: 1500 }, (_, page) => `http://a/${page}`);
    const linkFrom = (page, relevance, depth = 1) => {
      ledger.recover(responseTo(`http://s/${page}`, ''));
      ledger.learn([scoredAt(`http://s/${page}`, relevance, many, { depth })]);
    };
    const having = (test) => many.filter((url) => test(ledger.find(url))).length;
    const heard = (page) => having(({ links }) => links.some(({ from }) => from === `http://s/${page}`));
    linkFrom(1, 0.5);
    ledger.commit(CURSORS);
    linkFrom(2, 0.5);
    linkFrom(3, 0.9);
    linkFrom(4, 0.1, 0);
    linkFrom(3, 0.2);
    assert.ok(heard(2) >= 1000 && heard(2) < 1100, `${heard(2)}`);
    assert.equal(
      having(({ depth, relevances }) => depth === 1 && relevances.includes(0.2) && !relevances.includes(0.9)),
      1500,
    );
  });

  it('is rebuilt from its changes, for the hosts that a new owner takes', () => {
    const store = new FrontierStore(':memory:', { journal: true });
    const ledger = open({}, store);
    ledger.addSeed('http://a/');
    fetchOne(ledger, 'a');
    ledger.learn([scoredAt('http://a/', 0.9, ['http://a/1', 'http://b/1'])]);
    ledger.notes.set('a', 'form', 'two words', { asked: 3 });
    ledger.notes.set('a', 'form', 'gone', 1);
    ledger.flush();
    const early = store.changes();
    ledger.notes.delete('a', 'form', 'gone');

    const copy = new FrontierStore(':memory:', { journal: true });
    copy.restore([...early, ...store.changes()]);
    copy.keepOnly((host) => host === 'a');
    assert.deepEqual(copy.changes(), []);
    const heir = open({}, copy);
    assert.deepEqual(heir.totals, { fetched: 1, scored: 1, relevant: 1, bytes: 4 });
    assert.deepEqual([heir.isSeedHost('a'), heir.notes.list('a', 'form')], [true, [['two words', { asked: 3 }]]]);
    assert.deepEqual(drain(heir, 'a', 'b'), ['http://a/1']);
  });

  it("hands on a foreign host's links and redirects, which its owner takes like its own", () => {
    const owner = open();
    const ledger = open({ abroad: { owns: (host) => host === 'a', handOn: (want) => owner.want(want) } });
    ledger.addSeed('http://a/moved');
    fetchOne(ledger, 'a', redirectTo('http://b/new'));
    ledger.learn([scoredAt('http://a/', 0.8, [['http://b/1', 'one']])]);
    assert.deepEqual([ledger.counts.waiting, owner.isSeedHost('b')], [0, false]);
    assert.deepEqual(owner.find('http://b/1').links, [
      { from: 'http://a/', title: '', relevance: 0.8, anchor: 'one', context: 'one' },
    ]);
    assert.deepEqual(drain(owner, 'b'), ['http://b/new', 'http://b/1']);
  });

  it('replaces the evidence of a page that is scored again', () => {
    const ledger = open();
    const judged = (first, second) => [
      scoredAt('http://s/1', first, ['http://a/1']),
      scoredAt('http://s/2', second, ['http://a/2']),
    ];
    ledger.learn([...judged(0.9, 0.5), ...judged(0.1, 0.5)]);
    assert.deepEqual(drain(ledger, 'a'), ['http://a/2', 'http://a/1']);
  });

  it('lets scouts alter pages and want others', () => {
    const ledger = open();
    const search = postAddress('http://a/search', 'q=penguin');
    ledger.scouts.push({
      see: (page) => (
        ledger.want({ url: search, origin: 'form', worth: 0.9 }),
        { ...page, links: page.links.slice(1) }
      ),
    });
    ledger.learn([scoredAt('http://a/', 0.5, ['http://a/sorted', 'http://a/page'])]);
    assert.deepEqual(drain(ledger, 'a'), [search, 'http://a/page']);
  });

  it('forgets a URL or a host for good, with what its pages said of others', () => {
    const path = join(folderWith(), 'frontier.db');
    const store = new FrontierStore(path);
    const ledger = open({}, store);
    const pages = [
      scoredAt('http://a/secret', 0.9, [['http://c/1', 'confidential']]),
      scoredAt('http://b/', 0.9, [['http://c/1', 'classified'], 'http://b/more']),
      scoredAt('http://a/', 0.1, ['http://c/1']),
    ];
    for (const { visit } of pages) ledger.recover(responseTo(visit.url, ''));
    ledger.learn(pages);
    ledger.forget({ url: 'http://a/secret' });
    ledger.forget({ host: 'b' });
    ledger.commit(CURSORS);
    assert.doesNotMatch(
      JSON.stringify(new Database(path).prepare('SELECT * FROM requests').all()),
      /secret|confidential|classified|more/,
    );

    const later = open({}, store);
    later.learn([...pages, scoredAt('http://c/', 1, ['http://a/secret', 'http://b/new'])]);
    later.addSeed('http://b/');
    assert.deepEqual([drain(later, 'a', 'b', 'c'), later.totals.relevant], [['http://c/1'], 0]);
    assert.equal(later.denial('http://a/secret'), 'forgotten');
  });

  it('counts no image as a page', () => {
    const ledger = open({ scope: new Scope({ maxPagesPerHost: 1 }) });
    for (const name of ['1.png', '2.png'])
      ledger.want({ url: `http://a/${name}`, origin: 'image', purpose: 'image', worth: 1 });
    ledger.want({ url: 'http://a/page', origin: 'feed', worth: 0.5 });
    assert.deepEqual([drain(ledger, 'a').length, ledger.counts.fetched, ledger.totals.bytes], [3, 1, 12]);
  });

  it('refuses a score that cannot be one', () => {
    const ledger = open({ strategy: new Strategy({ scorer: { name: 'mine', score: () => NaN }, topic: '' }) });
    assert.throws(() => ledger.learn([scoredAt('http://a/', 1, ['http://a/1'])]), /"mine" gave NaN for http:\/\/a\/1/);
  });

  it('opens version 1 with every request, its evidence, the seeds and robots.txt', () => {
    const path = join(folderWith(), 'frontier.db');
    copyFileSync(fixture('released/0.1.0/frontier.db'), path);
    const old = new Database(path);
    old.exec("UPDATE requests SET state = 'waiting' WHERE turn > 9");
    const rows = old.prepare('SELECT * FROM requests ORDER BY priority DESC, turn').all();
    const robots = old.prepare('SELECT * FROM robots').get();
    old.close();

    const store = new FrontierStore(path);
    for (const { host, id, url, state, depth, priority, evidence } of rows) {
      const found = store.requests.find(host, id);
      assert.deepEqual([found.url, found.state, found.depth, found.priority], [url, state, depth, priority]);
      const said = (links) => links.map(({ anchor, context, relevance }) => [anchor, context, relevance]);
      assert.deepEqual(said(found.links), said(JSON.parse(evidence)));
    }
    const ledger = open({}, store);
    assert.deepEqual([ledger.isSeedHost('127.0.0.1'), store.robots(robots.origin).text], [true, robots.text]);
    assert.deepEqual(
      drain(ledger, '127.0.0.1'),
      rows.filter(({ state }) => state === 'waiting').map(({ url }) => url),
    );
  });
});

describe('the scope', () => {
  const LINKS = [
    'http://www.a.org/docs/1',
    'http://a.org/x.pdf',
    'http://nota.org/',
    'http://b.co.uk/docs/例子',
    'http://c.co.uk/',
  ].map((url) => new URL(url).href);

  function admitted(rules) {
    const ledger = open({ scope: new Scope(rules) });
    ledger.addSeed('http://a.org/');
    ledger.addSeed('http://www.b.co.uk/');
    ledger.learn([scoredAt('http://a.org/', 1, LINKS)]);
    return LINKS.flatMap((url, at) => (ledger.find(url).state === 'waiting' ? at : []));
  }

  it('keeps to sites, domains, patterns and a depth', () => {
    assert.deepEqual(admitted({ sameSite: true }), [0, 1, 3]);
    assert.deepEqual(admitted({ sameSite: true, allowDomain: 'nota.org' }), [0, 1, 2, 3]);
    assert.deepEqual(admitted({ allowDomain: ['https://A.org/', '*.c.co.uk'], denyDomain: 'www.a.org' }), [1, 4]);
    assert.deepEqual(admitted({ allowPattern: '/docs/', denyPattern: '例子' }), [0]);
    assert.deepEqual([admitted({ maxDepth: 0 }), admitted({ maxDepth: 1 }).length], [[], 5]);
  });

  it('holds after a redirect', () => {
    for (const rules of [
      { sameSite: true },
      { denyDomain: 'b.org' },
      { allowDomain: 'a.org' },
      { allowPattern: '/in' },
    ]) {
      const ledger = open({ scope: new Scope(rules) });
      ledger.addSeed('http://a.org/');
      fetchOne(ledger, 'a.org');
      ledger.learn([scoredAt('http://a.org/', 1, ['http://a.org/in'])]);
      fetchOne(ledger, 'a.org', redirectTo('http://b.org/out'));
      assert.deepEqual([ledger.find('http://b.org/out').state, ledger.counts.waiting], ['excluded', 0]);
    }
  });

  it('admits a URL once a shorter way to it is found', () => {
    const ledger = open({ scope: new Scope({ maxDepth: 2 }) });
    ledger.learn([scoredAt('http://a/deep', 1, ['http://a/page'], { depth: 2 })]);
    assert.equal(ledger.find('http://a/page').reason, 'it is deeper than 2');
    ledger.learn([scoredAt('http://a/', 0, ['http://a/page'])]);
    assert.deepEqual(drain(ledger, 'a'), ['http://a/page']);
  });

  it('gives no host more than its pages, even with requests in flight, and counts only answers', () => {
    const ledger = open({ scope: new Scope({ maxPagesPerHost: 2 }) });
    const offered = [];
    ledger.learn([
      scoredAt(
        'http://s/',
        1,
        [1, 2, 3, 4, 5].map((page) => `http://a/${page}`),
      ),
    ]);
    const taken = [1, 2].map(() => {
      const request = ledger.peek('a');
      ledger.take(request);
      return request;
    });
    assert.equal(ledger.peek('a'), undefined);
    ledger.onWaiting = (host) => offered.push(host);
    ledger.settle(taken[0], { visit: responseTo(taken[0].url, '').visit, reason: 'disallowed', detail: '' });
    ledger.settle(taken[1], responseTo(taken[1].url, ''));
    assert.ok(offered.includes('a'));
    assert.deepEqual([drain(ledger, 'a'), ledger.counts.excluded, ledger.counts.waiting], [['http://a/3'], 2, 0]);
  });

  it('names a rule that cannot be read', () => {
    assert.throws(() => new Scope({ denyPattern: '*.pdf' }), /regular expression/);
    assert.throws(() => new Scope({ allowDomain: 'a.org/docs' }), /not a domain/);
  });
});
