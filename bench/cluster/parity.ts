// Runs one crawl on both runtimes, and compares every row of the two indexes.
// Usage: parity.ts BROKERS INDEX_URL SEED... OPTION...    (the seeds and options of `dowser crawl`)
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { isDeepStrictEqual } from 'node:util';
import { exportPages } from '../../jobs/export.js';
import { openCrawl } from '../../jobs/cluster/open.js';
import { prefixOf } from '../../runtime/kafka/layout.js';
import { indexAddressOf } from '../../store/folder.js';
import { dropIndex } from '../../store/indexes.js';
import { folderWith } from '../../test/support/scratch.js';
import { MAIN } from '../measure.js';

const [kafka, index, ...words] = process.argv.slice(2);
/** These tell when a page was fetched and where it was put. Of near-duplicates, the newest stands for the others. */
const CIRCUMSTANCES = ['fetchedAt', 'firstSeenAt', 'changedAt', 'position', 'duplicateOf', 'duplicates'];

async function removeFromServers(dir: string): Promise<void> {
  const { topics, layout, catalog, brokers } = await openCrawl({ dir });
  for (const { id } of catalog.generations.all()) await dropIndex(indexAddressOf(dir, id));
  await topics.remove(prefixOf(layout.name));
  brokers.close();
}

async function rowsOf(...servers: string[]): Promise<Map<string, Record<string, unknown>>> {
  const dir = folderWith();
  const child = spawn(process.execPath, [MAIN, 'crawl', ...words, '--dir', dir, ...servers], { stdio: 'inherit' });
  if ((await once(child, 'exit'))[0] !== 0) process.exit(1);
  const rows = new Map<string, Record<string, unknown>>();
  for await (const row of exportPages({ dir, all: true })) rows.set(row.url, { ...row });
  if (servers.length > 0) await removeFromServers(dir);
  return rows;
}

const [embedded, cluster] = [await rowsOf(), await rowsOf('--kafka', kafka, '--index', index)];
const differences = [...new Set([...embedded.keys(), ...cluster.keys()])].flatMap((url) => {
  const [one, other] = [embedded.get(url), cluster.get(url)];
  if (!one || !other) return `${url} is only in the ${one ? 'embedded' : "cluster's"} index`;
  const fields = Object.keys(one).filter(
    (name) => !CIRCUMSTANCES.includes(name) && !isDeepStrictEqual(one[name], other[name]),
  );
  return fields.length > 0 ? `${url} differs in ${fields.join(', ')}` : [];
});
console.log(`${embedded.size} rows embedded, ${cluster.size} on the cluster, ${differences.length} that differ.`);
for (const difference of differences.slice(0, 20)) console.log(difference);
process.exitCode = differences.length > 0 ? 1 : 0;
