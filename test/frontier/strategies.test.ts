import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { Analyse } from '../../frontier/analyse.js';
import { Bulletin } from '../../frontier/bulletin.js';
import { learnFrom, simulateCrawl } from '../../frontier/simulation.js';
import { openScorer } from '../../frontier/strategies/catalogue.js';
import { parseLevels } from '../../frontier/strategies/levels.js';
import { STRATEGY_NAMES } from '../../frontier/strategies/names.js';
import { Reader } from '../../frontier/strategies/reading.js';
import { describeTopic } from '../../learn/about.js';
import { Guide } from '../../learn/links/guide.js';
import { below, seededRandom } from '../../learn/random.js';
import { analyse } from '../../stages/analyse.js';
import { MemoryShelf } from '../../store/shelf.js';
import { trusted } from '../../store/user-module.js';
import { scoredAt } from '../support/scored.js';
import { fileWith } from '../support/scratch.js';
import { lastValueFrom, of } from 'rxjs';

const recordingOf = (pages) => new Map(pages.map((page) => [page.visit.url, page]));

async function planFor(strategy, { about, ...options } = {}) {
  const model = about && { parameters: describeTopic([about]), focus: { labels: ['relevant'] } };
  return { scorer: await openScorer({ strategy, ...options }, new Reader(() => new Guide(model))), topic: 'topic' };
}

const crawlOf = (recording, plan, learned) => [
  ...simulateCrawl(recording, [...recording.keys()].slice(0, 1), plan, learned),
];

/** How many pages it takes to find three quarters of the relevant ones. */
function effortOf(recording, plan, learned) {
  const hits = crawlOf(recording, plan, learned).flatMap(({ judgement }, at) =>
    judgement.relevance >= 0.5 ? at + 1 : [],
  );
  const targets = [...recording.values()].filter(({ judgement }) => judgement.relevance >= 0.5).length;
  return hits[Math.ceil(0.75 * targets) - 1] ?? Infinity;
}

/** One page in ten is about penguins. Those link mostly to each other, and half the links to them say so. */
function community(size = 400) {
  const random = seededRandom(1);
  const urlOf = (page) => `http://h${page % 5}/${page}`;
  const isTarget = (page) => page % 10 === 9;
  const pages = Array.from({ length: size }, (_, page) => {
    const drawn = Array.from({ length: 8 }, (_, at) =>
      isTarget(page) && at < 4 ? below(size / 10, random) * 10 + 9 : below(size, random),
    );
    const links = [(page + 1) % size, ...drawn].map((to) => [
      urlOf(to),
      isTarget(to) && random() < 0.5 ? 'penguin' : 'page',
    ]);
    return scoredAt(urlOf(page), isTarget(page) ? 0.9 : 0.02, links, {
      text: isTarget(page) ? 'penguin ice' : 'bread oven',
    });
  });
  return recordingOf(pages);
}

/** A tree, in which only the path staff, directory leads to targets. Nothing on the way is relevant. */
function deepSites(hosts) {
  const SECTIONS = ['news', 'shop', 'staff', 'events', 'help'];
  const PARTS = ['archive', 'photos', 'directory', 'terms'];
  const pages = [
    scoredAt(
      `http://portal/${hosts[0]}`,
      0,
      hosts.map((host) => [`http://${host}/`, 'site']),
    ),
  ];
  const grow = (url, anchors, relevance = 0) =>
    pages.push(
      scoredAt(
        url,
        relevance,
        anchors.map((anchor, at) => [`${url}${at}/`, anchor]),
      ),
    );
  for (const host of hosts) {
    grow(`http://${host}/`, SECTIONS);
    SECTIONS.forEach((section, s) => {
      grow(
        `http://${host}/${s}/`,
        PARTS.map((part) => `${section} ${part}`),
      );
      PARTS.forEach((part, p) => {
        const isRight = section === 'staff' && part === 'directory';
        grow(`http://${host}/${s}/${p}/`, Array(4).fill(isRight ? 'profile' : 'item'));
        for (const leaf of [0, 1, 2, 3]) grow(`http://${host}/${s}/${p}/${leaf}/`, [], isRight ? 0.9 : 0);
      });
    });
  }
  return recordingOf(pages);
}

describe('the strategies', () => {
  const web = community();

  it('all find a community sooner than breadth-first does, and the default soonest', async () => {
    const efforts = {};
    for (const name of STRATEGY_NAMES) efforts[name] = effortOf(web, await planFor(name, { about: 'penguins' }));
    const { 'breadth-first': blind, ...others } = efforts;
    for (const [name, effort] of Object.entries(others))
      assert.ok(effort < 0.7 * blind, `${name}: ${effort} of ${blind}`);
    assert.ok(efforts.default <= 1.1 * Math.min(...Object.values(others)), JSON.stringify(efforts));
  });

  it('goes by depth when breadth first', async () => {
    const depths = crawlOf(web, await planFor('breadth-first')).map(({ visit }) => visit.depth);
    assert.deepEqual([depths, depths.length], [depths.toSorted((a, b) => a - b), web.size]);
  });

  it('reads the anchor, its context and the address when best first, in Chinese too', async () => {
    const links = [
      { url: 'http://a/dull', anchor: 'more', context: 'more' },
      { url: 'http://a/context', anchor: 'more', context: 'on the penguin, more' },
      { url: 'http://a/anchor', anchor: 'penguins', context: 'penguins' },
      { url: 'http://a/chinese', anchor: '企鵝的生活', context: '企鵝的生活' },
    ];
    const pages = recordingOf([{ ...scoredAt('http://a/', 0), links }, ...links.map(({ url }) => scoredAt(url, 0))]);
    const orderFor = async (about) =>
      crawlOf(pages, await planFor('best-first', { about })).map(({ visit }) => visit.url.slice(9));
    assert.deepEqual((await orderFor('penguins')).slice(1, 3), ['anchor', 'context']);
    assert.equal((await orderFor('企鹅'))[1], 'chinese');
  });

  it('tunnels through as many off-topic pages as it is told, the nearer first', async () => {
    const chain = recordingOf(
      Array.from({ length: 20 }, (_, at) => scoredAt(`http://a/${at}`, Number(at % 6 === 0), [`http://a/${at + 1}`])),
    );
    assert.equal(crawlOf(chain, await planFor('tunnelling', { tunnelDepth: 4 })).length, 6);
    assert.equal(crawlOf(chain, await planFor('tunnelling', { tunnelDepth: 5 })).length, 20);
    assert.equal(crawlOf(chain, await planFor('default', { tunnelDepth: 0 })).length, 2);
    const { scorer } = await planFor('tunnelling');
    const at = (distance) =>
      scorer.score({ url: 'http://a/', links: [{ relevance: 0, anchor: '', context: '' }], distance });
    assert.ok(at(1) > at(2) && at(2) > at(12) && at(13) === undefined);
  });

  for (const name of ['q-bayes', 'q-learning', 'levels']) {
    it(`${name} learns from an earlier crawl the way to targets that lie deep`, async () => {
      const plan = await planFor(name);
      const learned = learnFrom(deepSites(['a', 'b', 'c', 'd', 'e', 'f', 'g', 'h']), plan);
      const sites = deepSites(['x', 'y', 'z']);
      const [taught, blind] = [effortOf(sites, plan, learned), effortOf(sites, await planFor('breadth-first'))];
      assert.ok(taught < blind / 2, `${taught} of ${blind}`);
    });
  }

  it('lets no link starve in a low level, and takes the nearer to home first', async () => {
    const plan = await planFor('levels');
    const { knowledge } = learnFrom(deepSites(['a', 'b', 'c', 'd', 'e', 'f', 'g', 'h']), plan).advice;
    const score = (anchor, turn, depth) =>
      plan.scorer.score(
        { url: 'http://x/2/', turn, depth, links: [{ title: '', relevance: 0, anchor, context: anchor }] },
        knowledge,
      );
    assert.ok(score('profile', 100, 3) > score('staff', 0, 3));
    assert.ok(score('profile', 100, 2) > score('profile', 0, 3));
    assert.ok(score('profile', 200_000, 3) < score('staff', 0, 3));
    assert.deepEqual(['a.org', 'www.b.org'].map(parseLevels([3, 'b.org = 2']).of), [3, 2]);
    assert.throws(() => parseLevels(['many']), { name: 'UsageError' });
  });

  it('breeds a mix that suits a recorded crawl', async () => {
    // Relevant pages link only to others here, so an even mix is misled.
    const random = seededRandom(2);
    const pages = Array.from({ length: 400 }, (_, page) => {
      const isTarget = page % 10 === 9;
      const drawn = Array.from({ length: 8 }, () => below(400, random)).filter((to) => !isTarget || to % 10 !== 9);
      const links = drawn.map((to) => [`http://a/${to}`, to % 10 === 9 ? 'penguin' : 'page']);
      return scoredAt(
        `http://a/${page}`,
        Number(isTarget),
        links,
        isTarget ? { title: 'penguin', text: 'penguin' } : {},
      );
    });
    const plan = await planFor('genetic', { about: 'penguins' });
    const { genome } = learnFrom(recordingOf(pages), plan).advice.knowledge;
    const sum = (from) => genome.slice(from, from + 3).reduce((total, gene) => total + gene);
    assert.ok(sum(3) > sum(0) + sum(6), `anchors ${sum(3)}, title ${sum(0)}, body ${sum(6)}`);
  });

  it('goes to an index that names the topic, by default', async () => {
    const links = ['news', 'shop', 'penguins', 'help'].map((name, at) => [`http://a/${at}`, name]);
    const pages = recordingOf([scoredAt('http://a/', 0, links), ...links.map(([url]) => scoredAt(url, 0))]);
    assert.equal(crawlOf(pages, await planFor('default', { about: 'penguin' }))[1].visit.url, 'http://a/2');
  });

  it('learns by default what the links to targets are called, with no word from the model', async () => {
    const plan = await planFor('default');
    const { knowledge } = learnFrom(web, plan).advice;
    const link = (anchor) => ({ from: 'http://new/', title: '', relevance: 0, anchor, context: anchor });
    const score = (anchor) =>
      plan.scorer.score(
        { url: 'http://new/1', depth: 3, sources: [1], relevances: [0], links: [link(anchor)] },
        knowledge,
      );
    assert.ok(score('penguin') > 10 * score('page'));
  });
});

describe('analyse', () => {
  const pages = crawlOf(community(200), { scorer: { name: 'any', score: () => 1 }, topic: '' });
  const feed = (analysis, some) => (some.forEach((page) => analysis.learn([page])), analysis);

  it('goes on from what it saved as if it had never stopped, and takes a page twice as once', async () => {
    const plan = await planFor('default', { about: 'penguins' });
    const bulletin = new Bulletin(new MemoryShelf());
    const whole = feed(new Analyse(plan), pages.slice(0, 100));
    await bulletin.post('analysis', whole.save());
    const resumed = feed(new Analyse(plan, bulletin.read('analysis')), pages.slice(80));
    assert.deepEqual(resumed.save().advice, feed(whole, pages.slice(100)).save().advice);
  });

  it('keeps the graph for another strategy, and nothing for another topic', async () => {
    const saved = feed(new Analyse(await planFor('default')), pages).save();
    const plan = await planFor('pagerank');
    assert.equal(new Analyse(plan, saved).advice.knowledge.size, pages.length);
    assert.equal(new Analyse({ ...plan, topic: 'another' }, saved).advice.knowledge, undefined);
  });

  it('posts its advice as a stage, and drops what is to be forgotten', async () => {
    const [shelf, plan] = [new MemoryShelf(), await planFor('pagerank')];
    const keeper = analyse(plan, shelf);
    assert.equal(await lastValueFrom(of(pages).pipe(keeper.stage)), pages);
    await keeper.commit();
    await keeper.close();
    assert.equal(new Bulletin(shelf).read('advice').knowledge.size, pages.length);
    await analyse(plan, shelf, [{ host: 'h1' }]).commit();
    const graph = JSON.stringify(new Bulletin(shelf).read('analysis').graph);
    assert.deepEqual([graph.includes('//h1/'), graph.includes('//h2/')], [false, true]);
  });
});

describe("the manual's scorer", () => {
  it('learns which section of a site gives relevant pages', async () => {
    const manual = readFileSync(new URL('../../docs/library.md', import.meta.url), 'utf8');
    const plan = await planFor(trusted(fileWith('mine.ts', /\/\/ sections.ts\n([^]*?)```/.exec(manual)[1])));
    const urls = ['good', 'poor'].flatMap((section) => [1, 2, 3].map((page) => `http://a/${section}/${page}`));
    const pages = recordingOf([
      scoredAt('http://a/', 0, urls),
      ...urls.map((url) => scoredAt(url, Number(url.includes('good')))),
    ]);
    const { knowledge } = learnFrom(pages, plan).advice;
    const link = { from: 'http://a/', title: '', relevance: 0, anchor: '', context: '' };
    const worthOf = (url) =>
      plan.scorer.explain({ url, depth: 1, sources: [1], relevances: [0], links: [link] }, knowledge).sections;
    assert.deepEqual([worthOf('http://a/good/4'), worthOf('http://a/poor/4')], [0.75, 0]);
  });
});
