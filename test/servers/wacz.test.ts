// This needs Python (`PYTHON` names the interpreter), to write the ZIP file.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { dowser, start } from '../support/command.js';
import { folderWith } from '../support/scratch.js';
import { html } from '../support/site.js';
import { warcResponse } from '../support/warc.js';

describe('a WACZ file', () => {
  it('is read from its path and from standard input', async () => {
    const cwd = folderWith({
      'datapackage.json': '{}',
      'archive/a.warc.gz': gzipSync(warcResponse('http://a.test/', html('First'))),
      'archive/b.warc': warcResponse('http://b.test/', html('Second')),
    });
    execFileSync(process.env.PYTHON ?? 'python3', ['-m', 'zipfile', '-c', 'site.wacz', 'datapackage.json', 'archive'], {
      cwd,
    });
    const piped = start('clean', '-');
    piped.child.stdin.end(readFileSync(join(cwd, 'site.wacz')));
    for (const { lines } of [await dowser('clean', join(cwd, 'site.wacz')), await piped.done])
      assert.deepEqual(
        lines.map(({ title }) => title),
        ['First', 'Second'],
      );
  });
});
