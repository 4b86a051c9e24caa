// The frontier at scale: npx tsx bench/strategies/scale.ts [URLS=10000000] [HOSTS=100000] [STRATEGY=default] [MODEL]
// Scored pages bring links to new URLs, a tenth of them on other hosts, until that many wait. Then the scheduler hands some out. It
// commits once a second, as a crawl does. It needs about 600 bytes of temporary disk a URL.
import { statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { tuneEngineForStreaming } from '../../cli/engine.js';
import { Frontier } from '../../frontier/frontier.js';
import { inScratchFolder } from '../../jobs/scratch.js';
import { Steering } from '../../jobs/crawl/steering.js';
import { describeTopic } from '../../learn/about.js';
import { countedWordsOf } from '../../learn/links/words.js';
import { below, seededRandom } from '../../learn/random.js';
import { NO_LEADS } from '../../schemas/form.js';
import { linkTo } from '../../schemas/page.js';
import type { Scored } from '../../schemas/topics.js';
import { FrontierStore } from '../../store/frontier-store.js';
import { encodeModel, readCoverage } from '../../store/model-file.js';
import { FolderShelf } from '../../store/shelf.js';
import { requestId } from '../../web/url.js';

const [urls, hosts] = [Number(process.argv[2] ?? 10_000_000), Number(process.argv[3] ?? 100_000)];
const [strategy = 'default', givenModel] = process.argv.slice(4);
const LINKS_A_PAGE = 40;
const OFF_SITE = 0.1;
const MOST_GIVEN = 400_000;

tuneEngineForStreaming();
const random = seededRandom(1);
const word = (): string =>
  `w${Math.floor(50_000 ** random())
    .toString(26)
    .replace(/\d/g, (digit) => 'qrstuvwxyz'[+digit])}`;
const words = (count: number): string => Array.from({ length: count }, word).join(' ');
const texts = Array.from({ length: 10_007 }, () => [words(2), words(6), words(6)]);
const bodies = Array.from({ length: 101 }, () => countedWordsOf(words(600)));
let made = 0;

function pageAt(number: number): Scored {
  const url = `https://site${number % hosts}.example/source/${number}`;
  const links = Array.from({ length: LINKS_A_PAGE }, () => {
    const [anchor, before, after] = texts[made % texts.length];
    const site = random() < OFF_SITE ? below(hosts, random) : number % hosts;
    const target = `https://site${site}.example/articles/${made++}/${anchor.replace(' ', '-')}`;
    return linkTo(target, anchor, `${before} ${anchor} ${after}`);
  });
  const relevance = random() ** 3;
  // As it comes from another thread, with flat strings of its own.
  return structuredClone({
    visit: { id: requestId(url), url, purpose: 'page', fetchedAt: 0, depth: 1, position: 0 },
    judgement: { label: '', probabilities: {}, relevance, verdict: relevance >= 0.5 ? 'relevant' : 'off-topic' },
    ...{ title: texts[number % texts.length][1], words: bodies[number % bodies.length], links },
    ...{ leads: NO_LEADS, keywords: [], images: [], gist: 0 },
  });
}

await inScratchFolder(async (dir) => {
  const model = givenModel ?? join(dir, 'model');
  if (!givenModel) writeFileSync(model, encodeModel(describeTopic([words(8)])));
  const store = new FrontierStore(join(dir, 'frontier.db'));
  const steering = await Steering.open(store, new FolderShelf(join(dir, 'shelf')), { strategy, sitemaps: false });
  const labels = (await readCoverage(model)).labels.filter((label) => label !== 'other').slice(0, 1);
  await steering.steerBy({ model, focus: { labels, minRelevance: 0.5 } });
  const frontier = new Frontier(steering.ledger, store, {
    delayMs: 0,
    concurrency: 64,
    maxPages: () => Infinity,
    now: Date.now,
  });
  const { counts } = steering.ledger;

  /** Times only `step`, and the commits. */
  async function measure<T>(
    name: string,
    count: () => number,
    until: number,
    prepare: () => T,
    step: (input: T) => void,
  ) {
    const [before, cpu] = [count(), process.cpuUsage()];
    let [seconds, committedAt] = [0, 0];
    while (count() < until) {
      const input = prepare();
      const start = performance.now();
      step(input);
      if (seconds - committedAt > 1 || count() >= until) {
        steering.commit({ fetched: 0, scored: 0, generation: 1 });
        committedAt = seconds;
      }
      seconds += (performance.now() - start) / 1000;
      await new Promise(setImmediate);
    }
    const { user, system } = process.cpuUsage(cpu);
    const [done, peakMb] = [count() - before, Math.round(process.resourceUsage().maxRSS / 1024)];
    const diskMb = Math.round(statSync(join(dir, 'frontier.db')).size / 2 ** 20);
    const [urlsPerSecond, cpuMicroseconds] = [Math.round(done / seconds), Math.round((user + system) / done)];
    console.log(JSON.stringify({ name, waiting: counts.waiting, urlsPerSecond, cpuMicroseconds, peakMb, diskMb }));
  }

  const batch = (): Scored[] => Array.from({ length: 25 }, () => pageAt(made / LINKS_A_PAGE));
  for (let fifth = 1; fifth <= 5; fifth++)
    await measure(
      'take',
      () => made,
      (urls * fifth) / 5,
      batch,
      (pages) => steering.learn(pages),
    );

  const giveSome = (): void => {
    for (let given = 0, ticket; given < 500 && (ticket = frontier.next()); given++) {
      const { visit } = ticket;
      const head = `HTTP/1.1 ${visit.purpose === 'robots' ? 404 : 200} X\r\n`;
      ticket.done({ visit, head, body: new Uint8Array(), truncated: false });
      frontier.learn([{ visit, reason: 'no-text', detail: '' }]);
    }
  };
  // The first half includes nearly every host's robots.txt.
  const given = Math.min(MOST_GIVEN, urls / 2);
  for (const until of [given / 2, given])
    await measure(
      'give',
      () => counts.fetched,
      until,
      () => {},
      giveSome,
    );
  await steering.close();
  store.close();
});
