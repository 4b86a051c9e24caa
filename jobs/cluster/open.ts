/** Finding a crawl on Kafka, or beginning one. */
import { randomBytes } from 'node:crypto';
import { basename, resolve } from 'node:path';
import { Brokers, parseBrokers } from '../../runtime/kafka/brokers.js';
import { checkName, controlTopicOf, crawlsAmong, Layout, type Division } from '../../runtime/kafka/layout.js';
import { Topics } from '../../runtime/kafka/topics.js';
import { pause } from '../../runtime/kafka/waiting.js';
import { DowserError, UsageError } from '../../schemas/errors.js';
import { isCrawlFolder, prepareFolder, readManifest, updateManifest, type Manifest } from '../../store/folder.js';
import { checkServers, trustServers } from '../../store/server-trust.js';
import { SETTINGS } from '../settings/index.js';
import { CLUSTER_VERSION, type Catalog, type Setup } from './catalog.js';
import { ClusterCrawl } from './cluster-crawl.js';
import { divisionIn, type ClusterAddress, type ClusterOptions, type ProcessOptions } from './options.js';

type Whither = ClusterAddress & ProcessOptions & { readonly dir?: string };

/** How long a process that is told to stop waits for a Kafka that does not answer. */
const PARTING_MS = 5000;

function addressOf({ dir, kafka, name }: Whither): { brokers: string[]; name?: string; manifest?: Manifest } {
  const manifest = dir !== undefined && (isCrawlFolder(dir) || kafka === undefined) ? readManifest(dir) : undefined;
  const cluster = manifest?.cluster;
  if (manifest && !cluster)
    throw new UsageError(
      `${dir} is not on Kafka. To copy it there: dowser replay ${dir} --dir NEW --kafka BROKERS, with a topic.`,
    );
  if (cluster && name && name !== cluster.name)
    throw new UsageError(`${dir} belongs to the crawl ${cluster.name}. Leave --name out, or choose another --dir.`);
  if (kafka === undefined && !cluster) throw new UsageError("Give --kafka BROKERS, or the crawl's folder with --dir.");
  const brokers = parseBrokers(kafka ?? cluster!.brokers);
  if (kafka === undefined) checkServers(dir!, brokers);
  else trustServers(brokers);
  return { brokers, name: name ? checkName(name, 'a crawl') : cluster?.name, manifest };
}

/** Runs a job with a connection to Kafka, and closes that however the job ends. */
export async function withBrokers<T>(
  options: Whither & { readonly signal?: AbortSignal },
  job: (brokers: Brokers) => Promise<T>,
): Promise<T> {
  const brokers = await reach(options);
  let parting: NodeJS.Timeout | undefined;
  const part = (): void =>
    void (parting = setTimeout(() => (brokers.troubles.lasting ? brokers.close() : part()), PARTING_MS));
  options.signal?.addEventListener('abort', part);
  try {
    return await job(brokers);
  } finally {
    options.signal?.removeEventListener('abort', part);
    clearTimeout(parting);
    brokers.close();
  }
}

const reach = (options: Whither): Promise<Brokers> => Brokers.reach(addressOf(options).brokers, options.onNews);

const gone = (brokers: Brokers, name: string): DowserError =>
  new DowserError(
    `Kafka at ${brokers.addresses.join(',')} holds no crawl named ${name}. Check --kafka, or begin a new crawl in another --dir.`,
  );

/** Opens a crawl that exists. With `patience`, it waits for one to begin until that signal aborts. */
export async function findCrawl(brokers: Brokers, options: Whither, patience?: AbortSignal): Promise<ClusterCrawl> {
  const wanted = addressOf(options).name;
  const topics = new Topics(brokers);
  async function awaiting<T>(look: () => T | undefined | Promise<T | undefined>): Promise<T> {
    for (let found, looks = 0; ; looks++) {
      if ((found = await look())) return found;
      if (!patience) throw gone(brokers, wanted ?? 'anything');
      if (looks === 4) options.onNews?.(`Waiting for ${wanted ? `the crawl ${wanted}` : 'a crawl'} to begin.`);
      await pause(500, patience);
      patience.throwIfAborted();
    }
  }
  const name = await awaiting(async () => {
    const names = crawlsAmong(await topics.list());
    if (wanted) return names.find((name) => name === wanted);
    if (names.length > 1)
      throw new UsageError(`This Kafka holds several crawls. Choose one with --name: ${names.join(', ')}.`);
    return names.at(0);
  });
  return ClusterCrawl.open(brokers, name, (catalog) => awaiting(() => catalog.setup.get()));
}

/** Opens a crawl that exists, on a connection of its own. Closing its brokers ends that. */
export async function openCrawl(options: Whither): Promise<ClusterCrawl> {
  const brokers = await reach(options);
  return findCrawl(brokers, options).catch((error: unknown) => {
    brokers.close();
    throw error;
  });
}

function nameFor(dir: string): string {
  const words =
    basename(resolve(dir))
      .toLowerCase()
      .slice(0, 40)
      .match(/[a-z\d]+/g) ?? [];
  return [...words, randomBytes(3).toString('hex')].join('-');
}

function checkDivision(name: string, setup: Setup, { partitions, pins }: Partial<Division>): void {
  const differs =
    (partitions && partitions !== setup.partitions) || (pins && JSON.stringify(pins) !== JSON.stringify(setup.pins));
  const pinned = Object.entries(setup.pins).map((pin) => ` --pin ${pin.join('=')}`);
  if (differs)
    throw new UsageError(
      `The crawl ${name} was begun with --partitions ${setup.partitions}${pinned.join('')}, which cannot change. Leave them out, or begin another crawl.`,
    );
}

/** Opens the crawl that a folder belongs to, or joins the folder to one, or begins one for it if `check` does not throw. */
export async function crawlFor(
  brokers: Brokers,
  options: ClusterOptions & { readonly dir: string },
  check: () => void,
): Promise<ClusterCrawl> {
  const { dir } = options;
  const { manifest, name = nameFor(dir) } = addressOf(options);
  const given = divisionIn(options);
  const control = controlTopicOf(name);
  const checkBeginning = (): void => {
    if (manifest?.generations.length) throw gone(brokers, name);
    check();
  };
  const topics = new Topics(brokers);
  if (!(await topics.list()).includes(control)) checkBeginning();
  prepareFolder(dir);
  await topics.ensure([{ topic: control, kind: 'shelf', partitions: 1 }]);

  async function settle(catalog: Catalog): Promise<Setup> {
    const known = catalog.setup.get();
    if (!catalog.live.get()) checkBeginning();
    else if (!manifest && !known!.index)
      throw new UsageError(
        `The crawl ${name} keeps its index in the folder in which it was begun. Give that as --dir, or choose another --name.`,
      );
    if (known) checkDivision(name, known, given);
    updateManifest(dir, () => ({ cluster: { brokers: brokers.addresses, name } }));
    const setup = known ?? {
      version: CLUSTER_VERSION,
      partitions: given.partitions ?? SETTINGS.partitions.default,
      pins: given.pins ?? {},
      numbered: 0,
    };
    await topics.ensure(new Layout(name, setup).plans);
    if (!known) await catalog.setup.put(setup);
    return setup;
  }
  return ClusterCrawl.open(brokers, name, settle);
}
