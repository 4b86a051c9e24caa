/** A crawl's indexes on a server: made, checked, dropped and made live, and never one that something else made. */
import type { Client, estypes } from '@elastic/elasticsearch';
import { DowserError } from '../../schemas/errors.js';
import type { ElasticsearchAddress } from '../index-address.js';
import { connect, explained, FIRST_REQUEST, withClient } from './connection.js';
import { FORMAT_VERSION, PAGES, settingsFor, STATE } from './mappings.js';

interface Stamp {
  readonly owner: string;
  readonly version: number;
}

export const namesOf = ({ name, generation }: ElasticsearchAddress): { pages: string; state: string } => ({
  pages: `${name}.${generation}`,
  state: `${name}.${generation}.state`,
});

/** A write to a missing index would create it, so writes go through an alias, which they require. */
export const writesTo = (index: string): string => `${index}.write`;

/** The indexes that have these names or aliases. It is an error if any is not this crawl's. */
async function ownIndexes(client: Client, address: ElasticsearchAddress, names: string[]): Promise<string[]> {
  const found = await client.indices.getMapping({ index: names, ignore_unavailable: true }, FIRST_REQUEST);
  for (const [index, { mappings }] of Object.entries(found)) {
    const stamp = mappings._meta?.dowser as Stamp | undefined;
    const where = `${index} on ${address.url}`;
    if (stamp?.owner !== address.owner) {
      throw new DowserError(
        `The name ${address.name} is taken: this crawl did not make the index ${where}, and leaves it alone. ` +
          `Start a crawl under another name, with --index ${address.url}/NAME.`,
      );
    }
    if (stamp.version > FORMAT_VERSION)
      throw new DowserError(`${where} was written by a newer Dowser. Upgrade to open it.`);
  }
  return Object.keys(found);
}

async function checkExists(client: Client, address: ElasticsearchAddress): Promise<void> {
  const indexes = Object.values(namesOf(address));
  const found = await ownIndexes(client, address, [...indexes, ...indexes.map(writesTo)]);
  const missing = indexes.find((index) => !found.includes(index));
  if (!missing) return;
  throw new DowserError(
    `Elasticsearch at ${address.url} has no index ${missing}. To build it again, replay the crawl with --adopt.`,
  );
}

/** A client for a generation's indexes, once they are known to be there and to be this crawl's. */
export async function openClient(address: ElasticsearchAddress): Promise<Client> {
  const client = connect(address.url);
  try {
    await checkExists(client, address);
    return client;
  } catch (error) {
    await client.close();
    throw explained(address.url, error);
  }
}

async function dropOwn(client: Client, address: ElasticsearchAddress): Promise<void> {
  const found = await ownIndexes(client, address, Object.values(namesOf(address)));
  if (found.length > 0) await client.indices.delete({ index: found, ignore_unavailable: true });
}

export const drop = (address: ElasticsearchAddress): Promise<void> =>
  withClient(address.url, (client) => dropOwn(client, address));

export const create = (address: ElasticsearchAddress): Promise<void> =>
  withClient(address.url, async (client) => {
    const { pages, state } = namesOf(address);
    await ownIndexes(client, address, [address.name, writesTo(pages), writesTo(state)]);
    await dropOwn(client, address);
    const { number_of_data_nodes: nodes } = await client.cluster.health();
    const dowser: Stamp = { owner: address.owner, version: FORMAT_VERSION };
    const make = (index: string, mappings: estypes.MappingTypeMapping, shards: number): Promise<unknown> =>
      client.indices.create({
        index,
        aliases: { [writesTo(index)]: {} },
        settings: settingsFor(shards),
        mappings: { ...mappings, _meta: { dowser } },
      });
    await Promise.all([make(pages, PAGES, Math.max(1, nodes)), make(state, STATE, 1)]);
  });

export const moveAlias = (address: ElasticsearchAddress): Promise<void> =>
  withClient(address.url, async (client) => {
    await checkExists(client, address);
    const { name: alias } = address;
    const { pages } = namesOf(address);
    const holders = await ownIndexes(client, address, [alias]);
    if (holders.join() === pages) return;
    const removals = holders.filter((index) => index !== pages).map((index) => ({ remove: { index, alias } }));
    await client.indices.updateAliases({ actions: [...removals, { add: { index: pages, alias } }] });
  });
