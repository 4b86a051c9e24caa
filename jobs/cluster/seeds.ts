import { Bulletin } from '../../frontier/bulletin.js';
import { announce, encode } from '../../runtime/kafka/codec.js';
import type { Layout } from '../../runtime/kafka/layout.js';
import type { Outgoing } from '../../runtime/kafka/sender.js';
import { Want } from '../../schemas/want.js';
import { hostOf } from '../../web/url.js';
import type { ClusterCrawl } from './cluster-crawl.js';

const AT_A_TIME = 10_000;

export const toOwner = (layout: Layout, host: string, value: Buffer): Outgoing => ({
  topic: layout.wants,
  partition: layout.partitionOfHost(host),
  key: host,
  value,
});

/** Sends each want to the frontier that owns its host. */
export async function sendWants(crawl: ClusterCrawl, wants: readonly Want[]): Promise<void> {
  const { shelf, sender, layout } = crawl;
  await announce(shelf, [Want]);
  // A later run may keep to the seeds' sites, so every frontier must be able to learn them.
  await new Bulletin(shelf).postSeedHosts(wants.flatMap(({ url, origin }) => (origin === 'seed' ? hostOf(url) : [])));
  for (let first = 0; first < wants.length; first += AT_A_TIME)
    await sender.send(
      wants.slice(first, first + AT_A_TIME).map((want) => toOwner(layout, hostOf(want.url), encode(Want, want))),
    );
}
