import assert from 'node:assert/strict';
import { setTimeout } from 'node:timers/promises';
import { Fetcher } from '../../jobs/crawl/fetcher.js';
import { readCapture } from '../../store/capture-reader.js';
import { Capture } from '../../store/capture.js';
import { MemoryShelf } from '../../store/shelf.js';
import { until } from '../support/command.js';
import { folderWith } from '../support/scratch.js';
import { serve } from '../support/site.js';

describe('a running fetcher', () => {
  it('can be paused, given seeds, and made to forget a page that is in flight', async () => {
    let answer;
    const site = await serve({ '/held': (_, response) => (answer = () => response.end('secret')), '/added': 'added' });
    const dir = folderWith();
    const capture = new Capture(dir);
    const fetcher = await Fetcher.open({ dir, capture, shelf: new MemoryShelf() }, [`${site.url}/held`], { delay: 0 });
    const running = fetcher.run(new AbortController().signal);
    await until(() => answer);

    fetcher.pause(true);
    fetcher.addSeeds([`${site.url}/added`]);
    await fetcher.forget({ url: `${site.url}/held` });
    answer();
    await setTimeout(100);
    assert.deepEqual(site.paths(), ['/held']);

    fetcher.pause(false);
    assert.equal(await running, 'exhausted');
    assert.deepEqual(
      [...readCapture(dir)].flatMap(({ fetched }) => fetched?.visit.url.slice(site.url.length) ?? []),
      ['/robots.txt', '/added'],
    );
    await fetcher.close();
    capture.close();
  });
});
