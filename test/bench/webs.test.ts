import assert from 'node:assert/strict';
import { pageAt, Pages } from '../../bench/generated/pages.js';
import { addressOf, WEBS } from '../../bench/generated/webs.js';
import { relink } from '../../bench/testweb/recorded.js';
import { harvestOf, trafficOf } from '../../bench/testweb/scores.js';

describe("the benchmarks' webs", () => {
  it('link every generated page from the first, and no page that is missing', () => {
    const web = { ...WEBS.usual, pages: 60, hosts: 7 };
    const pages = new Pages(web, 8000);
    const hosts = Array.from({ length: web.hosts }, (_, host) => host);
    const all = hosts.flatMap((host) =>
      Array.from({ length: pages.sizeOf(host) }, (_, page) => pages.urlOf(host, page)),
    );
    const reached = new Set([all[0]]);
    for (const url of reached) {
      const { hostname, pathname } = new URL(url);
      const body = pages.bodyOf(hosts.map(addressOf).indexOf(hostname), pageAt(pathname));
      for (const [, link] of body.toString().matchAll(/<a href="(.*?)"/g)) reached.add(new URL(link, url).href);
    }
    assert.deepEqual([...reached].sort(), all.sort());
    assert.ok(all.length >= 3 * web.pages);
  });

  it('leave no outside address in a recorded page', () => {
    const local = 'http://127.1.0.1:8000/a';
    const html = `<base href="http://a.test/"><meta http-equiv=refresh content="0; url=http://a.test/"><a href=a>
      <a HREF='//a.test/'><img srcset="https://a.test/1 2x"><form action=ftp://a.test/><script>go("https://a.test/")`;
    const { body, links } = relink(html, (link) => (link === 'a' ? local : undefined));
    assert.deepEqual(links, [local]);
    assert.deepEqual(body.toString().match(/\/\/[\w.]+/g), ['//127.1.0.1']);
  });

  it('score a crawl from the log', () => {
    const [given, other, ...targets] = Array.from({ length: 6 }, () => ({}));
    const order = [given, targets[0], other, undefined, targets[0], targets[1], targets[2], other];
    const log = order.map((page, at) => ({ at: 1000 + at, page }));
    assert.deepEqual(harvestOf(log, { relevant: [given], targets }), { targets: 4, found: 3, harvestRate: 3 / 6 });
    assert.deepEqual(trafficOf(log, 1500), { pages: 5, repeats: 2, notFound: 1, pagesPerSecond: 10 });
  });
});
