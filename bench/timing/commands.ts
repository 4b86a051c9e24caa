/** Every command that needs no Kafka, in an order in which each finds what the earlier ones made. */
import { execFileSync } from 'node:child_process';
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { wordOf } from '../../jobs/bench/corpus.js';
import { DOWSER, MAIN, measure, ON_LOOPBACK, type Cost } from '../measure.js';
import type { Inputs } from './inputs.js';

type Step = readonly [name: string, words: string, makes?: string];

const stepsOn = ({ pages, seeds, shop }: Inputs): Step[] => [
  ['--help', '--help'],
  ['schema', 'schema'],
  ['trust', 'trust scorer.mjs'],
  ['train', 'train examples --out model', 'model'],
  ['train, Chinese', 'train chinese --out chinese.model', 'chinese.model'],
  ['train --unlabelled', 'train chinese --unlabelled chinese --out other.model'],
  ['evaluate, 2 splits, --report', 'evaluate examples --splits 2 --report report.html'],
  ['selectors, 2 splits', 'selectors examples --splits 2'],
  ['classify, one page', 'classify examples/relevant/0.html --model model'],
  ['classify', 'classify examples --model model'],
  ['classify --explain', 'classify examples --model model --explain'],
  ['classify, Chinese', 'classify chinese --model chinese.model'],
  ['clean', 'clean examples'],
  ['clean --markdown --xhtml', 'clean examples --markdown --xhtml'],
  ['clean, PDFs', 'clean pdfs'],
  ['clean, 2 MB pages', 'clean large'],
  ['extract', 'extract examples'],
  ['extract, 2 MB pages', 'extract large'],
  ['crawl', `crawl seeds.txt --dir crawl --model model --min-relevance 0 --max-pages ${pages} ${ON_LOOPBACK}`, 'crawl'],
  ['crawl, already finished', `crawl --dir crawl --max-pages ${pages} ${ON_LOOPBACK}`],
  [
    'crawl --about, a quarter',
    `crawl seeds.txt --dir about --about '${wordOf(1000)} ${wordOf(1004)}' --max-pages ${Math.ceil(pages / 4)} ${ON_LOOPBACK}`,
    'about',
  ],
  ['status', 'status --dir crawl'],
  ['search, a common word', `search ${wordOf(20)} --dir crawl`],
  ['search, a phrase', `search '"of the" ${wordOf(30)}' --dir crawl`],
  ['why', `why ${seeds.at(-1)} --dir crawl`],
  ['export', 'export --dir crawl'],
  ['export --format csv', 'export --dir crawl --format csv'],
  ['export --format xml', 'export --dir crawl --format xml'],
  ['export --format warc.gz', 'export --dir crawl --format warc.gz'],
  ['export --markdown', 'export --dir crawl --markdown'],
  ['label', `label ${seeds[0]} relevant --dir crawl`],
  ['labels', 'labels --dir crawl'],
  ['simulate, the default strategy', 'simulate crawl --model model --strategy default'],
  ['simulate, all strategies, a quarter', 'simulate about --model model'],
  ['compare, 2 models', `compare crawl --model model --model chinese.model`],
  ['replay', 'replay crawl --model model --adopt'],
  ['adopt --undo', 'adopt --undo --dir crawl'],
  ['forget, a host', `forget ${new URL(seeds.at(-1)!).hostname} --dir crawl`],
  ['seeds', `seeds --model model --engine '${shop}/search?q={searchTerms}' --delay 0`],
  [
    'crawl --extract --images, the shop',
    `crawl ${shop}/list/0 --dir shop --about books --min-relevance 0 --extract --images --max-pages ${pages} ${ON_LOOPBACK}`,
    'shop',
  ],
  ['wrappers', 'wrappers --dir shop'],
  ['export --records', 'export --dir shop --records'],
  ['images', 'images --dir shop --out images', 'images'],
  ['entities', 'entities books.yaml --dir shop > entities.jsonl', 'entities.jsonl'],
  ['complete', 'complete --dir shop'],
  ['search --type', `search 'year:>2005' --type book --dir shop`],
  ['export --entities', 'export --dir shop --entities'],
  ['bench, a quarter', `bench --model model --max-pages ${Math.ceil(pages / 4)}`],
];

/** `serve` is timed with its routes, and the next two need Kafka. */
const LEFT_OUT = ['serve', 'stage', 'dead-letters', 'help'];

function checkAllAreIn(steps: readonly Step[]): void {
  const commands = execFileSync(process.execPath, [MAIN, '--help'], { encoding: 'utf8' }).match(
    /(?<=^ {2})[a-z][a-z-]+/gm,
  )!;
  const known = [...LEFT_OUT, ...steps.map(([, words]) => words.split(' ')[0])];
  const missed = commands.filter((command) => !known.includes(command));
  if (missed.length > 0) throw new Error(`These commands have no step: ${missed.join(', ')}.`);
}

/** Times the commands that match. Of the others, it runs those whose output is missing. */
export async function timeCommands(inputs: Inputs, only: RegExp): Promise<Map<string, Cost>> {
  const costs = new Map<string, Cost>();
  const steps = stepsOn(inputs);
  checkAllAreIn(steps);
  for (const [name, words, makes] of steps) {
    const made = makes && join(inputs.dir, makes);
    if (!only.test(name) && (!made || existsSync(made))) continue;
    if (made) rmSync(made, { recursive: true, force: true });
    // What `trust` notes stays in the folder.
    const cost = await measure(`XDG_STATE_HOME=$PWD ${DOWSER} ${words}`, inputs.dir);
    console.error(
      `${name}: ${cost.seconds.toFixed(2)} s, ${cost.cpuSeconds.toFixed(2)} s of CPU, ${cost.megabytes.toFixed()} MB`,
    );
    if (only.test(name)) costs.set(name, cost);
  }
  return costs;
}
