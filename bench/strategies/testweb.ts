// Real crawls of testweb, by the built command: npx tsx bench/strategies/testweb.ts TESTWEB WORK PART [CRAWL-OPTION...]
// PART is wiki, webkb or about, for harvest rates; or cost, for the default strategy's speed beside breadth-first's.
import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { mean } from '../../learn/evaluation/metrics.js';
import { normalizeUrl } from '../../web/url.js';

const [testweb, work, part, ...options] = process.argv.slice(2);
const DOWSER = `node ${fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url))}`;
const CRAWL = `${DOWSER} crawl seeds.txt --dir crawl --delay 0 --allow-net 127.0.0.0/8 --no-render ${options.join(' ')}`;
const PORT = 18466;
const ROUNDS = 5;
const DESCRIPTIONS = {
  Birds: 'birds: their species, nests, feathers and migration',
  Chemistry: 'chemistry: chemical elements, compounds and reactions',
  Space_Astronomy: 'astronomy and space: planets, moons, stars, galaxies and orbits',
  Health_and_medicine: 'health and medicine: diseases, symptoms, infections and treatment',
};

function run(web: string, topic: string | undefined, command: string): Record<string, number> {
  const folder = resolve(work, topic ?? web);
  rmSync(join(folder, 'crawl'), { recursive: true, force: true });
  const words = [web, '--work', folder, '--port', String(PORT), '--run', command, ...(topic ? ['--topic', topic] : [])];
  return JSON.parse(
    execFileSync('node', [join(testweb, 'testweb.mjs'), ...words], { encoding: 'utf8', stdio: 'pipe' }),
  );
}

const trained = (web: string, topic: string, more = ''): Record<string, number> =>
  run(web, topic, `([ -f model ] || ${DOWSER} train examples.tsv --out model) && ${CRAWL} --model model ${more}`);

function report(rows: Record<string, Record<string, number>>): void {
  const columns = Object.keys(Object.values(rows)[0]);
  const means = columns.map((column) => [
    column,
    Number(mean(Object.values(rows).map((row) => row[column])).toFixed(3)),
  ]);
  console.table({ ...rows, mean: Object.fromEntries(means) });
}

async function fromDescriptions(): Promise<Record<string, Record<string, number>>> {
  const pages: { url: string; labels: string[] }[] = (await import(resolve(testweb, 'webs.mjs'))).webs.wiki(PORT);
  const rows = Object.entries(DESCRIPTIONS).map(([topic, about]) => {
    const { harvestRate } = run(
      'wiki',
      topic,
      `${CRAWL} --about '${about}' && ${DOWSER} export --all --dir crawl > pages.jsonl`,
    );
    const onTopic = new Set(pages.filter(({ labels }) => labels.includes(topic)).map(({ url }) => normalizeUrl(url)));
    const fetched = readFileSync(join(work, topic, 'pages.jsonl'), 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    const called = fetched.filter(({ outcome }) => outcome === 'relevant');
    const [right, all] = [called, fetched].map((some) => some.filter(({ url }) => onTopic.has(url)).length);
    const [precision, recall, f1] = [right / called.length, right / all, (2 * right) / (called.length + all)].map(
      (share) => Number(share.toFixed(3)),
    );
    return [topic, { harvestRate, precision, recall, f1 }];
  });
  return Object.fromEntries(rows);
}

/** The median pages a second of each strategy, in turns. */
function speeds(crawl: (option: string) => Record<string, number>): Record<string, number> {
  const names = ['breadth-first', 'default'];
  const rounds = Array.from({ length: ROUNDS }, () => names.map((name) => crawl(`--strategy ${name}`).pagesPerSecond));
  const [blind, steered] = names.map((_, at) => rounds.map((round) => round[at]).sort((a, b) => a - b)[ROUNDS >> 1]);
  return { 'breadth-first': blind, default: steered, cost: Number((1 - steered / blind).toFixed(3)) };
}

const harvests = (web: string, topics: string[]): Record<string, Record<string, number>> =>
  Object.fromEntries(topics.map((topic) => [topic, { harvestRate: trained(web, topic).harvestRate }]));

if (part === 'wiki') report(harvests('wiki', Object.keys(DESCRIPTIONS)));
else if (part === 'webkb') report(harvests('webkb', ['course', 'faculty', 'project']));
else if (part === 'about') report(await fromDescriptions());
else if (part === 'cost') {
  const fromOneSeed = speeds((option) => trained('wiki', 'Birds', option));
  const model = `--model ${resolve(work, 'Birds', 'model')} --min-relevance 0`;
  const allSeeds = (web: string) => speeds((option) => run(web, undefined, `${CRAWL} ${model} ${option}`));
  console.table({
    'wiki, all seeds': allSeeds('wiki'),
    'webkb, all seeds': allSeeds('webkb'),
    'wiki, one seed': fromOneSeed,
  });
} else throw new Error("Give testweb's folder, a folder to work in, and wiki, webkb, about or cost.");
