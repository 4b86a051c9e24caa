// These need libxml2's xmllint.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import fc from 'fast-check';
import { toXhtml } from '../../page/xhtml.js';
import { dowser } from '../support/command.js';
import { folderWith } from '../support/scratch.js';
import { html, serve } from '../support/site.js';

function assertWellFormed(documents) {
  const folder = folderWith({ ...documents });
  const { status, stderr } = spawnSync('xmllint', ['--noout', ...documents.map((_, at) => join(folder, String(at)))], {
    encoding: 'utf8',
  });
  assert.deepEqual([status, stderr], [0, '']);
}

describe('xmllint', () => {
  it('accepts the XHTML of any markup', () => {
    const pieces = [
      ...'<>/="\' &-:\x01\uffffa1中',
      '<!--',
      '-->',
      ']]>',
      '<p ',
      '<a:b ',
      '<svg ',
      '<math>',
      '<table>',
      '<script>',
      '<template>',
      'xmlns',
      'xml:lang',
      'xlink:href',
      '&#0;',
      '&#xD800;',
    ];
    const pages = [
      ...fc.sample(fc.string({ unit: fc.constantFrom(...pieces), maxLength: 60, size: 'max' }), {
        seed: 1,
        numRuns: 1500,
      }),
      '<div>'.repeat(3000),
    ];
    assertWellFormed(pages.map((page) => toXhtml({ format: 'html', utf8: Buffer.from(page) })));
  });

  it('accepts an export', async () => {
    const [site, dir] = [
      await serve({ '/': html('&lt;&amp;\uffff', ']]&gt;<img src="a?b&c" alt=\'"&#1;\'>', ['/gone']) }),
      folderWith(),
    ];
    await dowser('crawl', site.url, '--dir', dir, '--about', 'penguins', '--delay', '0');
    assertWellFormed([(await dowser('export', '--dir', dir, '--all', '--format', 'xml')).stdout]);
  });
});
