// Pages a second on one thread, from bytes to main text, beside trafilatura on the same files in the same run:
//   npx tsx bench/main-text/speed.ts FOLDER [PYTHON]
// PYTHON is an interpreter that has trafilatura. Each reads the files from memory. The ratio is of first passes.
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { toUtf8 } from '../../page/decode.js';
import { readHtml } from '../../page/read.js';

const PEER = `
import pathlib, sys, time, trafilatura
pages = [pathlib.Path(path).read_bytes() for path in sys.stdin.read().split("\\n")]
start = time.perf_counter()
for page in pages: trafilatura.extract(page)
print(trafilatura.__version__, len(pages) / (time.perf_counter() - start))
`;

const [folder, python] = process.argv.slice(2);
if (!folder) throw new Error('Name a folder of .html files.');
const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' })
  .filter((name) => name.endsWith('.html'))
  .map((name) => join(folder, name));
const pages = paths.map((path) => readFileSync(path));

function pass(): number {
  const start = performance.now();
  for (const page of pages) readHtml(toUtf8(page).utf8, 'https://example.com/');
  return pages.length / ((performance.now() - start) / 1000);
}
const [rate, again] = [pass(), pass()];
console.log(`Dowser: ${rate.toFixed(0)} pages/s, and ${again.toFixed(0)} on a second pass (${pages.length} pages)`);

if (python) {
  const [version, peerRate] = execFileSync(python, ['-c', PEER], { input: paths.join('\n'), encoding: 'utf8' }).split(
    ' ',
  );
  console.log(
    `trafilatura ${version}: ${Number(peerRate).toFixed(1)} pages/s; Dowser is ${(rate / Number(peerRate)).toFixed(0)} times as fast`,
  );
}
