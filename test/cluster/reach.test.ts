import assert from 'node:assert/strict';
import { crawl, saveImages } from '../../dist/index.js';
import { collect, folderWith } from '../support/scratch.js';
import { html, serve } from '../support/site.js';
import { newName } from './crawls.js';
import { servers } from './servers.js';

describe('the deep web on Kafka', () => {
  it('is reached through a form, its paging and a sitemap, and its images are saved', async () => {
    const penguin = html('Penguin', 'The penguin is on the ice.');
    const site = await serve({
      '/': '<p>This is the front desk.<form action=/search><input name=q></form>',
      '/search?q=penguins': '<a href=/1>One</a> <a href="?q=penguins&page=2">Next</a>',
      '/search?q=penguins&page=2': '<a href=/2>Two</a>',
      '/sitemap.xml': '<urlset><url><loc>/3</loc></url></urlset>',
      '/1': penguin,
      '/2': `${penguin}<img src=/a.png>`,
      '/3': penguin,
      '/a.png': (_, response) => response.writeHead(200, { 'content-type': 'image/png' }).end('A'),
    });
    const dir = folderWith();
    const placed = { kafka: servers.kafka, name: newName(), partitions: 2 };
    const { relevant } = await crawl({ ...placed, dir, seeds: site.url, about: 'penguins', delay: 0, images: true });
    const images = await collect(saveImages({ dir, out: folderWith() }));
    assert.deepEqual([relevant, images.map(({ url }) => url)], [3, [`${site.url}/a.png`]]);
  });
});
