/** Runs Dowser beside other crawlers on the recorded webs, taking turns, and prints the medians and their ratios. */
import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Command, Option } from 'commander';
import { integerIn } from '../../cli/options.js';
import { inScratchFolder } from '../../jobs/scratch.js';
import { geometricMean, median } from '../averages.js';
import { figure, printHeader, printRow } from '../markdown.js';
import { DOWSER, measure, ON_LOOPBACK, quoted } from '../measure.js';
import { runOnTestweb, type Scores } from '../testweb/run.js';
import { folderOf, PORT, WEB_NAMES, type WebName } from '../testweb/webs.js';
import { writeWebkbTable } from '../webkb.js';

const RUN = fileURLToPath(new URL('run', import.meta.url));
/** The arguments of `run`. The first three do the whole job, and the others stop after a page's links. */
const PEERS: Record<string, string[]> = {
  colly: ['colly'],
  scrapy: ['scrapy'],
  'scrapy-2-processes': ['scrapy', '--processes', '2'],
  'colly-fetch-only': ['colly', '--fetch-only'],
  spider: ['spider'],
  crawlee: ['crawlee'],
};

interface Options {
  readonly peers: string[];
  readonly webs: WebName[];
  readonly rounds: number;
  readonly model?: string;
  readonly baseline?: string;
  readonly port: number;
}

const command = new Command('npm run bench --')
  .argument('<data>', 'the folder of public data: see bench/README.md')
  .addOption(
    new Option('--peers <name...>', 'the other crawlers').choices(Object.keys(PEERS)).default(['colly', 'scrapy']),
  )
  .addOption(new Option('--webs <name...>', 'the webs').choices(WEB_NAMES).default(WEB_NAMES))
  .option('--rounds <n>', 'the runs of each crawler on each web', integerIn(1), 3)
  .option('--model <file>', "Dowser's model (default: one trained on all of WebKB)")
  .option('--baseline <file>', "another build's dist/cli/main.js, to run as one more peer")
  .option('--port <n>', 'the port of every site', integerIn(1, 65535), PORT)
  .parse();
const data = resolve(command.args[0]);
const { peers, webs, rounds, model, baseline, port } = command.opts<Options>();

/** Each crawler's command line, once it is ready to run. */
async function prepare(dir: string): Promise<Map<string, string>> {
  const crawlWith = async (dowser: string, name: string): Promise<string> => {
    const file = quoted(resolve(model ?? join(dir, `${name}.model`)));
    if (!model) {
      console.error(`Training ${name}'s model on WebKB…`);
      writeWebkbTable(folderOf('webkb', data), join(dir, 'webkb.tsv'));
      await measure(`${dowser} train webkb.tsv --out ${file}`, dir);
    }
    return `${dowser} crawl seeds.txt --dir crawl --model ${file} --min-relevance 0 ${ON_LOOPBACK}`;
  };
  for (const web of webs) folderOf(web, data);
  for (const peer of peers) execFileSync(RUN, [PEERS[peer][0], '--install'], { stdio: 'inherit' });
  const crawlers = new Map([['Dowser', await crawlWith(DOWSER, 'Dowser')]]);
  if (baseline) crawlers.set('baseline', await crawlWith(`node ${quoted(resolve(baseline))}`, 'baseline'));
  for (const peer of peers) crawlers.set(peer, [quoted(RUN), ...PEERS[peer]].join(' '));
  return crawlers;
}

/** For each crawler, its runs on each web. */
type Results = Map<string, Scores[][]>;

function race(crawlers: Map<string, string>, work: string): Results {
  const results: Results = new Map(Array.from(crawlers.keys(), (name) => [name, webs.map(() => [])]));
  for (let round = 1; round <= rounds; round++)
    for (const [at, web] of webs.entries())
      for (const [name, crawler] of crawlers) {
        rmSync(work, { recursive: true, force: true });
        const scores = runOnTestweb(crawler, { data, web, work, port });
        console.error(`Round ${round}, ${web}, ${name}: ${figure(scores.pagesPerSecond)} pages a second`);
        results.get(name)![at].push(scores);
      }
  return results;
}

const MEASURES: Record<string, (scores: Scores) => number> = {
  'pages a second': ({ pagesPerSecond }) => pagesPerSecond,
  'CPU ms a page': ({ cpuSeconds, pages }) => (1000 * cpuSeconds) / pages,
  'peak MB': ({ megabytes }) => megabytes,
  'seconds from start to exit': ({ seconds }) => seconds,
  'pages fetched': ({ pages }) => pages,
};

function report(results: Results): void {
  console.log(
    `Medians of ${rounds}, on ${availableParallelism()} cores of ${cpus()[0].model}, with Node ${process.version}.`,
  );
  for (const [title, valueOf] of Object.entries(MEASURES)) {
    const rows = Array.from(results, ([name, runs]) => ({ name, values: runs.map((own) => median(own.map(valueOf))) }));
    const [ours, ...others] = rows;
    const ratios = others.map(({ name, values }) => ({
      name: `Dowser ÷ ${name}`,
      values: values.map((value, web) => ours.values[web] / value),
    }));
    printHeader(title, ...webs, 'geometric mean');
    for (const { name, values } of [...rows, ...ratios]) printRow(name, ...values, geometricMean(values));
  }
}

await inScratchFolder(async (dir) => report(race(await prepare(dir), join(dir, 'work'))));
