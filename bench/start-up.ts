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

const RUNS = Number(process.argv[2] ?? 7);
const [MAIN, EXAMPLES] = ['../dist/cli/main.js', '../demo/examples.tsv'].map((path) =>
  fileURLToPath(new URL(path, import.meta.url)),
);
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
    return Math.round(times.sort((a, b) => a - b)[runs >> 1]);
  }

  for (const [name, page] of Object.entries(PAGES)) writeFileSync(`${cwd}/${name}`, page);
  const site = await serveSite();
  await node(MAIN, 'train', EXAMPLES, '--out', 'model');
  await node(MAIN, 'crawl', site.url, '--dir', 'crawl', '--model', 'model', '--delay', '0');
  site.close();

  const ms: Record<string, number> = { 'Node alone': await time(['-e', '']) };
  for (const command of [
    '--help',
    'search decompression --dir crawl',
    'search 减压病 --dir crawl',
    'classify en.html --model model',
    'classify zh.html --model model',
  ])
    ms[command] = await time([MAIN, ...command.split(' ')]);

  const commands = (await node(MAIN, '--help')).stdout.match(/(?<=^ {2})(?!help)[a-z][a-z-]+/gm)!;
  const helps = [];
  for (const name of commands) helps.push(await time([MAIN, name, '--help'], 3));
  console.table({ ...ms, "the slowest command's --help": Math.max(...helps) });
});
