/** Serves a recorded web on loopback, runs any crawler against it, and prints its scores. It needs Linux. */
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Argument, Command } from 'commander';
import { measure } from '../measure.js';
import { harvestOf, trafficOf } from './scores.js';
import { serve } from './server.js';
import { taskOn, type Task } from './tasks.js';
import { PORT, readWeb, WEB_NAMES, type WebName } from './webs.js';

const command = new Command('main.ts')
  .argument('<data>', 'the folder of public data')
  .addArgument(new Argument('<web>').choices(WEB_NAMES))
  .requiredOption('--work <dir>', 'gets seeds.txt, examples.tsv and examples/, and afterwards requests.tsv')
  .option(
    '--topic <label>',
    'a class of WebKB or a subject of the wiki, to score the harvest (default: every page is a seed)',
  )
  .option('--port <n>', 'the port of every site', Number, PORT)
  .option('--latency <ms>', 'the wait before each answer', Number, 0)
  .option('--run <command>', 'the crawler, which runs in the work folder (default: serve until Ctrl-C)')
  .parse();
const [data, web] = command.args as [string, WebName];
const { work, topic, port, latency, run } = command.opts();

const writeLines = (name: string, lines: string[]): void =>
  writeFileSync(join(work, name), lines.map((line) => `${line}\n`).join(''));

function writeTask(task: Task): void {
  const rows = (['relevant', 'other'] as const).flatMap((label) => {
    mkdirSync(join(work, 'examples', label), { recursive: true });
    return task[label].map(({ url, body }, at) => {
      const path = `examples/${label}/${at}.html`;
      writeFileSync(join(work, path), body);
      return `${path}\t${label}\t${url}`;
    });
  });
  writeLines('examples.tsv', ['path\tlabel\turl', ...rows]);
  writeLines(
    'seeds.txt',
    task.seeds.map(({ url }) => url),
  );
}

const pages = readWeb(web, data, port);
const task = taskOn(web, pages, topic);
writeTask(task);
const log = await serve(pages, port, latency);

if (run) {
  const { exitedAt, ...cost } = await measure(run, work, true);
  writeLines(
    'requests.tsv',
    log.map(({ at, url }) => `${(at - log[0].at).toFixed(1)}\t${url}`),
  );
  console.log(JSON.stringify({ ...trafficOf(log, exitedAt), ...cost, ...(topic && harvestOf(log, task)) }));
  process.exit();
}
console.error(`Serving ${pages.length} pages. The seeds and examples are in ${work}. Stop with Ctrl-C.`);
