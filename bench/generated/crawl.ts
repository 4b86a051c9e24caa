/** Crawls generated webs with the built command line, and prints what each cost. */
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { Command } from 'commander';
import { scratchFolder } from '../../jobs/scratch.js';
import { figure, printHeader, printRow } from '../markdown.js';
import { DOWSER, measure, ON_LOOPBACK, quoted } from '../measure.js';
import type { Log } from './server.js';
import { serve, writeExamples } from './serving.js';
import { webNamed, WEBS, type Web } from './webs.js';

const EXAMPLES = 200;

const command = new Command('crawl.ts')
  .argument('<web...>', Object.keys(WEBS).join(', '))
  .option('--scale <factor>', 'multiplies the numbers of pages and hosts', Number, 1)
  .option('--work <dir>', 'keep the crawls here, and the models for the next run')
  .option('--model <file>', "the model to run (default: one trained on the web's subjects)")
  .option('--dowser <command>', 'another build, or this one under a profiler', DOWSER)
  .option('--with <options>', 'more options for the crawl', '')
  .option('--port <n>', 'the port to serve on (default: a free one)', Number)
  .option('--verbose', "show the crawl's messages")
  .parse();
const options = command.opts();
const [work, removeWork] = options.work ? [resolve(options.work)] : scratchFolder();

async function modelFor({ language }: Web): Promise<string> {
  if (options.model) return resolve(options.model);
  const model = join(work, `${language}.model`);
  if (existsSync(model)) return model;
  writeExamples(join(work, language), EXAMPLES, { ...WEBS.usual, language });
  await measure(`${options.dowser} train ${language} --out ${language}.model`, work);
  return model;
}

/** The pages a second at which each tenth of the pages was served. */
function tenthsOf({ firstRequestAt, times }: Log): number[] {
  const ends = Array.from({ length: 10 }, (_, tenth) => times[Math.ceil(((tenth + 1) * times.length) / 10) - 1]);
  return ends.map((end, tenth) => (100 * times.length) / (end - (ends[tenth - 1] ?? firstRequestAt)));
}

async function crawl(name: string, web: Web): Promise<void> {
  const model = quoted(await modelFor(web));
  const served = await serve(web, options.port);
  try {
    writeFileSync(join(work, 'seeds.txt'), served.seeds.join('\n'));
    rmSync(join(work, name), { recursive: true, force: true });
    const settings = `--model ${model} --min-relevance 0 --max-pages ${web.pages} ${ON_LOOPBACK} ${options.with}`;
    const cost = await measure(`${options.dowser} crawl seeds.txt --dir ${name} ${settings}`, work, options.verbose);
    const log = await served.takeLog();
    const [pages, seconds, tenths] = [log.times.length, (cost.exitedAt - log.firstRequestAt) / 1000, tenthsOf(log)];
    printRow(
      name,
      pages,
      log.bytes / 1e6,
      pages / seconds,
      (1000 * cost.cpuSeconds) / pages,
      cost.megabytes,
      cost.seconds,
      (cost.exitedAt - log.times[pages - 1]) / 1000,
      tenths.map(figure).join(' '),
      tenths[9] / tenths[1],
    );
  } finally {
    await served.close();
  }
}

try {
  const webs = command.args.map((name) => [name, webNamed(name, options.scale)] as const);
  mkdirSync(work, { recursive: true });
  printHeader(
    'web',
    'pages',
    'MB',
    'pages/s',
    'CPU ms a page',
    'peak MB',
    'whole s',
    's after the last fetch',
    'pages/s by tenth',
    'last ÷ second',
  );
  for (const [name, web] of webs) await crawl(name, web);
} finally {
  removeWork?.();
}
