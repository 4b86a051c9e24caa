// Real crawls of the test webs, by the built command: npx tsx bench/strategies/testweb.ts DATA WORK PART [CRAWL-OPTION...]
// PART is wiki, webkb or about, for harvest rates; or cost, for the default strategy's speed beside breadth-first's.
import { readFileSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { mean } from '../../learn/evaluation/metrics.js';
import { normalizeUrl } from '../../web/url.js';
import { median } from '../averages.js';
import { printHeader, printRow } from '../markdown.js';
import { DOWSER, ON_LOOPBACK, quoted } from '../measure.js';
import { runOnTestweb, type Scores } from '../testweb/run.js';
import { CLASSES } from '../testweb/tasks.js';
import { readWeb, type WebName } from '../testweb/webs.js';
import { DESCRIPTIONS } from '../wikispeedia.js';

const [data, work, part, ...options] = process.argv.slice(2);
const CRAWL = `${DOWSER} crawl seeds.txt --dir crawl ${ON_LOOPBACK} --no-render ${options.map(quoted).join(' ')}`;
const ROUNDS = 5;

function run(web: WebName, topic: string | undefined, command: string): Scores {
  const folder = resolve(work, topic ?? web);
  rmSync(join(folder, 'crawl'), { recursive: true, force: true });
  return runOnTestweb(command, { data, web, topic, work: folder });
}

const trained = (web: WebName, topic: string, more = ''): Scores =>
  run(web, topic, `([ -f model ] || ${DOWSER} train examples.tsv --out model) && ${CRAWL} --model model ${more}`);

function report(columns: string[], topics: string[], rowOf: (topic: string) => number[]): void {
  const rows = topics.map(rowOf);
  printHeader('topic', ...columns);
  rows.forEach((row, at) => printRow(topics[at], ...row));
  printRow('mean', ...columns.map((_, column) => mean(rows.map((row) => row[column]))));
}

const harvests = (web: WebName, topics: string[]): void =>
  report(['harvest rate'], topics, (topic) => [trained(web, topic).harvestRate!]);

function fromDescriptions(): void {
  const pages = readWeb('wiki', data);
  report(['harvest rate', 'precision', 'recall', 'F1'], Object.keys(DESCRIPTIONS), (topic) => {
    const crawl = `${CRAWL} --about ${quoted(DESCRIPTIONS[topic])}`;
    const { harvestRate } = run('wiki', topic, `${crawl} && ${DOWSER} export --all --dir crawl > pages.jsonl`);
    const onTopic = new Set(pages.filter(({ labels }) => labels.includes(topic)).map(({ url }) => normalizeUrl(url)));
    const lines = readFileSync(join(work, topic, 'pages.jsonl'), 'utf8')
      .trim()
      .split('\n');
    const fetched = lines.map((line) => JSON.parse(line) as { url: string; outcome: string });
    const called = fetched.filter(({ outcome }) => outcome === 'relevant');
    const [right, all] = [called, fetched].map((some) => some.filter(({ url }) => onTopic.has(url)).length);
    return [harvestRate!, right / called.length, right / all, (2 * right) / (called.length + all)];
  });
}

/** The median pages a second of each strategy, in turns. */
function printSpeeds(name: string, crawl: (option: string) => Scores): void {
  const strategies = ['breadth-first', 'default'];
  const rounds = Array.from({ length: ROUNDS }, () =>
    strategies.map((each) => crawl(`--strategy ${each}`).pagesPerSecond),
  );
  const [blind, steered] = strategies.map((_, at) => median(rounds.map((round) => round[at])));
  printRow(name, blind, steered, 1 - steered / blind);
}

function cost(): void {
  printHeader('crawl', 'breadth-first', 'default', 'cost');
  printSpeeds('wiki, one seed', (option) => trained('wiki', 'Birds', option));
  const model = `--model ${quoted(resolve(work, 'Birds', 'model'))} --min-relevance 0`;
  for (const web of ['wiki', 'webkb'] as const)
    printSpeeds(`${web}, all seeds`, (option) => run(web, undefined, `${CRAWL} ${model} ${option}`));
}

if (part === 'wiki') harvests('wiki', Object.keys(DESCRIPTIONS));
else if (part === 'webkb') harvests('webkb', CLASSES);
else if (part === 'about') fromDescriptions();
else if (part === 'cost') cost();
else throw new Error('Give the folder of public data, a folder to work in, and wiki, webkb, about or cost.');
