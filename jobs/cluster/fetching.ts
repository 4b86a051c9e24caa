/** The frontier and fetch on Kafka: a member of a group of fetchers, which owns the hosts of its partitions. */
import { evenly } from '../../runtime/kafka/assignment.js';
import { serveGroup, type Term } from '../../runtime/kafka/group.js';
import { DEFAULT_GROUP } from '../../runtime/kafka/layout.js';
import { Sender } from '../../runtime/kafka/sender.js';
import { pause, unless } from '../../runtime/kafka/waiting.js';
import type { Metrics } from '../../runtime/metrics.js';
import { UsageError } from '../../schemas/errors.js';
import { checkAccess } from '../settings/access.js';
import { Steering } from '../crawl/steering.js';
import type { Charter } from './account.js';
import { Bookmarks } from './bookmarks.js';
import { visitsFrom } from './capture.js';
import type { Catalog } from './catalog.js';
import type { ClusterCrawl } from './cluster-crawl.js';
import { subjectOf } from './flows.js';
import { FrontierCopy } from './frontier-copy.js';
import { Mailbox } from './mailbox.js';
import { localOf, type LocalOptions } from './shared-options.js';
import { Tenure, type Estate } from './tenure.js';

export interface FetchingOptions extends LocalOptions {
  /** The group of fetchers to join. Without one, it fetches the sites that are not pinned. */
  readonly group?: string;
}

function charterIn({ run: runs, live: lives, forgotten }: Catalog): Charter | undefined {
  const [run, live] = [runs.get(), lives.get()];
  return run && live && { run, live, forgotten: Math.max(0, ...forgotten.entries().map(([number]) => Number(number))) };
}

const keyOf = (charter: Charter | undefined): string =>
  `${charter?.run.id} ${charter?.live.adoption} ${charter?.forgotten}`;

/** Does what the partitions' last owners left undone: the visits that they captured but did not save, and later orders. */
async function catchUp(
  crawl: ClusterCrawl,
  { steering, bookmarks }: Estate,
  charter: Charter,
  over: AbortSignal,
): Promise<void> {
  const { catalog } = crawl;
  const { predecessors } = bookmarks;
  const generation = catalog.generations.get(charter.live.id)!;
  await steering.steerBy(subjectOf(crawl, generation));
  for await (const { visits, reached } of visitsFrom(crawl, bookmarks.inCapture, over)) {
    for (const fetched of visits) if (fetched.visit.purpose !== 'robots') steering.ledger.recover(fetched);
    bookmarks.advance(reached);
  }
  if (predecessors.length === 0 || predecessors.some(({ run }) => run !== charter.run.id))
    steering.ledger.retryFailed();
  const obeyed = Math.min(...predecessors.map(({ forgotten }) => forgotten), predecessors.length > 0 ? Infinity : 0);
  for (const [number, forgotten] of catalog.forgotten.entries())
    if (Number(number) > obeyed) await steering.forget(forgotten);
}

/** Fetches for each run of a crawl, until `stop` aborts. */
export async function serveFetching(
  crawl: ClusterCrawl,
  metrics: Metrics,
  given: FetchingOptions,
  stop: AbortSignal,
): Promise<void> {
  const { brokers, catalog, layout, reports, shelf } = crawl;
  const group = given.group?.toLowerCase() ?? DEFAULT_GROUP;
  if (!layout.fetcherGroups.includes(group))
    throw new UsageError(
      `No site of the crawl ${layout.name} is pinned to "${group}". Its groups are: ${layout.fetcherGroups.join(', ')}.`,
    );
  await checkAccess(given, []);
  const id = layout.consumerGroupOf(group);
  const copy = new FrontierCopy(crawl);
  const senders = { capture: new Sender(brokers), state: new Sender(brokers) };

  async function work(term: Term): Promise<void> {
    const store = await copy.take(term);
    await unless([term.over], crawl.catchUp());
    const charter = charterIn(catalog)!;
    const bookmarks = await Bookmarks.of(crawl, id, term.partitions, charter.live);
    const mailbox = new Mailbox(crawl, term.partitions, charter.live.id);
    await mailbox.announce();
    const options = { ...charter.run.options, ...localOf(given) };
    const steering = await Steering.open(store, shelf, { ...options, abroad: mailbox });
    const estate = { group, options, copy, store, steering, mailbox, bookmarks, metrics, senders };
    await catchUp(crawl, estate, charter, term.over);

    let isCurrent = true;
    const check = (): void => void (isCurrent = keyOf(charterIn(catalog)) === keyOf(charter));
    const watching = catalog.changes.subscribe(check);
    check();
    await new Tenure(crawl, term, charter, estate).serve(() => isCurrent).finally(() => watching.unsubscribe());
  }

  try {
    while (!charterIn(catalog) && (await pause(100, stop)));
    const partitions = layout.partitionsOfGroup(group);
    const numberTerm = (): Promise<number> => reports.shelf.nextNumber();
    await serveGroup(
      brokers,
      { id, topics: [layout.wants, layout.capture], partitions, assign: evenly, numberTerm },
      work,
      stop,
    );
  } finally {
    copy.close();
    for (const sender of Object.values(senders)) sender.close();
  }
}
