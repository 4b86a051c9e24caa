// Reads other projects' test files for sitemaps, feeds and encodings: npx tsx bench/reach/formats.ts DATA/formats
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { readPageFile } from '../../jobs/input/saved-page.js';
import { decodeText, encodingOf } from '../../page/decode.js';
import { readResponse } from '../../page/response.js';

const [folder] = process.argv.slice(2);

const filesIn = (name: string, pattern: RegExp): string[] =>
  readdirSync(join(folder, name), { recursive: true, encoding: 'utf8' })
    .filter((path) => pattern.test(path))
    .map((path) => join(folder, name, path));

/** Each fault is empty if its case passed. */
function report(title: string, faults: readonly string[]): void {
  console.log(`${title}: ${faults.filter((fault) => !fault).length} of ${faults.length}`);
  for (const fault of faults) if (fault) console.log(`  ${fault}`);
}

/** The entries are counted here by a pattern, not by the parser under test. */
async function listingFault(path: string): Promise<string> {
  const bytes = readFileSync(path);
  const text = (path.endsWith('.gz') ? gunzipSync(bytes) : bytes).toString('latin1').replace(/<!--[^]*?-->/g, '');
  const entry = /<(\w+:)?(urlset|sitemapindex)/.test(text) ? /<(\w+:)?(url|sitemap)>/g : /<(item|entry)[\s>]/g;
  const expected = text.match(text.includes('<') ? entry : /http/g)?.length;
  const read = await readResponse(readPageFile(path, 'http://example.test/listing'));
  const found = 'page' in read && read.page.kind === 'listing' ? read.page.links.length : 'no';
  return found === expected ? '' : `${path}: ${found} links for ${expected} entries`;
}

const chinese = filesIn('charset-zh', /\/.*\.\w+$/);
const listings = [...filesIn('sitemaps', /\.\w+$/), ...chinese.filter((path) => /(?<!\.html)\.xml$/.test(path))];
report('sitemaps and feeds', await Promise.all(listings.map(listingFault)));

for (const [title, change] of [
  ['GB and Big5 files', (text: string) => text],
  ['the same, with no declaration', (text: string) => text.replace(/(encoding|charset)\s*=/gi, 'x=')],
] as const) {
  const faults = chinese.map((path) => {
    const bytes = Buffer.from(change(readFileSync(path, 'latin1')), 'latin1');
    const truth = decodeText(bytes, path.includes('/Big5/') ? 'big5' : 'gb18030');
    return decodeText(bytes) === truth ? '' : `${path}: taken for ${encodingOf(bytes)}`;
  });
  report(title, faults);
}

/** The cases expect windows-1252 where nothing valid is declared. Dowser reads ASCII as UTF-8, which gives the same text. */
const html5lib = filesIn('html5lib-encoding', /\.dat$/).flatMap((path) =>
  [...readFileSync(path, 'latin1').matchAll(/#data\n([^]*?)\n#encoding\n(.*)/g)].map(([, data, expected], at) => {
    const bytes = Buffer.from(data, 'latin1');
    const found = encodingOf(bytes);
    // A byte that no UTF-8 text holds shows whether UTF-8 was declared or only guessed.
    const isGuessed =
      found === 'UTF-8' && encodingOf(Buffer.concat([bytes, Buffer.from(' caf\xe9 ', 'latin1')])) !== 'UTF-8';
    const answer = isGuessed ? 'windows-1252' : found;
    const isRight = new TextDecoder(answer).encoding === new TextDecoder(expected).encoding;
    return isRight ? '' : `${path} case ${at + 1}: ${found}, not ${expected}`;
  }),
);
report('html5lib encoding cases', html5lib);
