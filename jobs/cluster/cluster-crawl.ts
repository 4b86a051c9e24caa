import type { Brokers } from '../../runtime/kafka/brokers.js';
import { controlTopicOf, Layout } from '../../runtime/kafka/layout.js';
import { lend } from '../../runtime/kafka/lent-shelf.js';
import type { Link } from '../../runtime/kafka/link.js';
import { Offsets } from '../../runtime/kafka/offsets.js';
import { Sender } from '../../runtime/kafka/sender.js';
import { TopicShelf } from '../../runtime/kafka/topic-shelf.js';
import { Topics } from '../../runtime/kafka/topics.js';
import { unless } from '../../runtime/kafka/waiting.js';
import { DowserError } from '../../schemas/errors.js';
import { FolderShelf, MemoryShelf } from '../../store/shelf.js';
import { hostOf } from '../../web/url.js';
import { scratchFolder } from '../scratch.js';
import { Catalog, CLUSTER_VERSION, type Setup } from './catalog.js';
import { Reports } from './reports.js';

/** One process's hold on a crawl that lives on Kafka. It ends when its brokers are closed. */
export class ClusterCrawl implements Link {
  readonly reports: Reports;
  readonly sender: Sender;
  #forgotten = new Set<string>();

  private constructor(
    readonly brokers: Brokers,
    readonly offsets: Offsets,
    readonly topics: Topics,
    readonly layout: Layout,
    readonly shelf: TopicShelf,
    readonly copy: FolderShelf,
    readonly shelfFolder: string,
    readonly catalog: Catalog,
  ) {
    this.reports = new Reports(new TopicShelf(brokers, offsets, layout.reports, new MemoryShelf()));
    this.sender = new Sender(brokers);
    const list = (): void =>
      void (this.#forgotten = new Set(catalog.forgotten.all().map((one) => ('url' in one ? one.url : one.host))));
    list();
    shelf.changes.subscribe((kind) => kind === catalog.forgotten.kind && list());
  }

  /** The control topic must exist. `settle` gives the crawl's setup, once its topics exist too. */
  static async open(
    brokers: Brokers,
    name: string,
    settle: (catalog: Catalog) => Promise<Setup>,
  ): Promise<ClusterCrawl> {
    const control = controlTopicOf(name);
    const [topics, offsets] = [new Topics(brokers), new Offsets(brokers, control)];
    const [folder, remove] = scratchFolder();
    const copy = new FolderShelf(folder, { durable: false });
    const shelf = new TopicShelf(brokers, offsets, control, copy);
    for (const end of [lend(shelf, folder), remove]) brokers.closed.addEventListener('abort', end);
    await shelf.catchUp();
    const catalog = new Catalog(shelf);
    if ((catalog.setup.get()?.version ?? 0) > CLUSTER_VERSION)
      throw new DowserError(`The crawl ${name} was written by a newer Dowser. Upgrade to open it.`);
    const layout = new Layout(name, await settle(catalog));
    const crawl = new ClusterCrawl(brokers, offsets, topics, layout, shelf, copy, folder, catalog);
    await crawl.reports.shelf.catchUp();
    return crawl;
  }

  get setup(): Setup {
    return this.catalog.setup.get()!;
  }

  /** Fails if the control or reports topic can no longer be followed, and otherwise lasts until `over`. */
  readonly listen = (over: AbortSignal): Promise<void> =>
    unless([over], Promise.race([this.shelf.following, this.reports.shelf.following]));

  async catchUp(): Promise<void> {
    await Promise.all([this.shelf.catchUp(), this.reports.shelf.catchUp()]);
  }

  /** Whether a process is steering a run that has not ended. */
  async isRunning(): Promise<boolean> {
    const run = this.catalog.run.get();
    return !!run && !this.reports.endOf(run.id) && (await this.offsets.memberCount(this.layout.steeringGroup)) > 0;
  }

  isForgotten(url: string): boolean {
    return this.#forgotten.size > 0 && (this.#forgotten.has(url) || this.#forgotten.has(hostOf(url)));
  }
}
