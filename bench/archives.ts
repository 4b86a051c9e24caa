// Whether Dowser reads the responses that Python's warcio finds: npx tsx bench/archives.ts FOLDER [PYTHON]
import { execFileSync } from 'node:child_process';
import { hash } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { isOutcome } from '../schemas/topics.js';
import { readArchives } from '../store/archive/index.js';
import { payloadOf } from '../web/message.js';
import { normalizeUrl } from '../web/url.js';

const WARCIO = `
import hashlib, sys
from warcio.archiveiterator import ArchiveIterator
for record in ArchiveIterator(open(sys.argv[1], 'rb')):
    url = record.rec_headers.get_header('WARC-Target-URI') or ''
    if record.rec_type == 'response' and url.startswith('http'):
        print(hashlib.sha1(record.content_stream().read()).hexdigest(), url)`;

const [folder, python = 'python3'] = process.argv.slice(2);
if (!folder) throw new Error('Name a folder of WARC files.');

const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) =>
  /\.warc(\.w[ae]t)?(\.gz)?$/.test(name),
);
let [expected, found] = [0, 0];
for (const path of files.map((name) => join(folder, name))) {
  const ours = new Set<string>();
  for await (const fetched of readArchives([path], console.error))
    if (!isOutcome(fetched)) ours.add(`${hash('sha1', payloadOf(fetched))} ${fetched.visit.url}`);
  for (const [, digest, url] of String(execFileSync(python, ['-c', WARCIO, path])).matchAll(/(\w+) (.*)/g)) {
    expected++;
    if (ours.has(`${digest} ${normalizeUrl(url)}`)) found++;
    else console.log(`${path} lacks ${url}`);
  }
}
console.log(`${found} of ${expected} responses in ${files.length} files have the same address and body.`);
