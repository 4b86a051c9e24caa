/**
 * Milliseconds from a command's start to its exit, on the demo's small inputs: the median of some runs.
 *
 *     npx tsx bench/start-up.ts [RUNS]
 */
import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { serveSite } from '../demo/site.js';
import { inScratchFolder } from '../jobs/scratch.js';
import { median } from './averages.js';
import { printHeader, printRow } from './markdown.js';
import { MAIN } from './measure.js';

const RUNS = Number(process.argv[2] ?? 7);
const EXAMPLES = fileURLToPath(new URL('../demo/examples.tsv', import.meta.url));
const PAGES = {
  'en.html': '<title>The bends</title><p>A diver who comes up too fast may get decompression sickness.',
  'zh.html': '<title>减压病</title><p>潜水员上升太快，氮气会在体内形成气泡，造成减压病。',
};

await inScratchFolder(async (cwd) => {
  const node = (...words: string[]) => promisify(execFile)(process.execPath, words, { cwd });
  async function time(words: string[], runs = RUNS): Promise<number> {
    const times: number[] = [];
    while (times.length < runs) {
      const start = performance.now();
      await node(...words);
      times.push(performance.now() - start);
    }
    return Math.round(median(times));
  }

  for (const [name, page] of Object.entries(PAGES)) writeFileSync(`${cwd}/${name}`, page);
  const site = await serveSite();
  await node(MAIN, 'train', EXAMPLES, '--out', 'model');
  await node(MAIN, 'crawl', site.url, '--dir', 'crawl', '--model', 'model', '--delay', '0');
  site.close();

  printHeader('command', 'ms');
  printRow('Node alone', await time(['-e', '']));
  for (const command of [
    '--help',
    'search decompression --dir crawl',
    'search 减压病 --dir crawl',
    'classify en.html --model model',
    'classify zh.html --model model',
  ])
    printRow(command, await time([MAIN, ...command.split(' ')]));

  const commands = (await node(MAIN, '--help')).stdout.match(/(?<=^ {2})(?!help)[a-z][a-z-]+/gm)!;
  const helps = [];
  for (const name of commands) helps.push(await time([MAIN, name, '--help'], 3));
  printRow("the slowest command's --help", Math.max(...helps));
});
