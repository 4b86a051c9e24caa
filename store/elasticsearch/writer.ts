import type { Client } from '@elastic/elasticsearch';
import type { Mention } from '../../schemas/entities.js';
import type { Forgotten } from '../../schemas/forgotten.js';
import type { Batch } from '../../schemas/stage.js';
import type { Document } from '../../schemas/topics.js';
import type { ElasticsearchAddress } from '../index-address.js';
import type { IndexWriter } from '../search-index.js';
import { apply, idOf, seemsNew, type Edit } from './bulk.js';
import { explained, statusOf } from './connection.js';
import { namesOf, openClient, writesTo } from './generations.js';
import { CURSOR } from './mappings.js';
import { Patience } from './patience.js';
import { removeFrom } from './removal.js';

/** Bulks in flight. A URL always takes the same lane, so its visits stay in order. */
const LANES = 3;
const BULK_BYTES = 2 * 2 ** 20;
/** Past this, `write` waits, and so holds back the stream. */
const QUEUE_BYTES = 2 * LANES * BULK_BYTES;
const BYTES_A_ROW = 2000;

const sizeOf = (edit: Edit): number => BYTES_A_ROW + ('text' in edit ? edit.text.length + edit.details.length : 0);

interface Lane {
  queue: Edit[];
  /** The bulk in flight. It never rejects. */
  sending?: Promise<void>;
}

/** Writes behind its caller's back: each lane sends what gathered while its last bulk was out. */
export class BulkWriter implements IndexWriter {
  readonly #lanes = Array.from({ length: LANES }, (): Lane => ({ queue: [] }));
  readonly #stop = new AbortController();
  readonly #patience: Patience;
  #queuedBytes = 0;
  #cursor = 0;

  private constructor(
    private readonly client: Client,
    private readonly address: ElasticsearchAddress,
  ) {
    this.#patience = new Patience(address.url, this.#stop.signal);
  }

  static async open(address: ElasticsearchAddress): Promise<BulkWriter> {
    return new BulkWriter(await openClient(address), address);
  }

  write(batch: Batch<Document>): Promise<void> {
    return this.#queue(batch);
  }

  setMentions(id: string, mentions: readonly Mention[]): Promise<void> {
    return this.#queue([{ id, mentions }]);
  }

  async remove(target: Forgotten): Promise<number> {
    await this.commit(0);
    return removeFrom(this.client, this.address, target).catch((error: unknown) => {
      throw explained(this.address.url, error);
    });
  }

  /** The server has synced a bulk by the time that it answers. The cursor is its document's version, which only rises. */
  async commit(cursor: number): Promise<void> {
    await this.#drainTo(0);
    if (cursor <= this.#cursor) return;
    const where = { index: writesTo(namesOf(this.address).state), id: CURSOR, require_alias: true };
    await this.#patience.until(() =>
      this.client
        .index(
          { ...where, version: cursor, version_type: 'external', document: { cursor } },
          { signal: this.#stop.signal },
        )
        .then(
          () => undefined,
          (error: Error) => (statusOf(error) === 409 ? undefined : Promise.reject(error)),
        ),
    );
    this.#cursor = cursor;
  }

  async close(): Promise<void> {
    this.#stop.abort(new Error(`The writer of ${namesOf(this.address).pages} is closed.`));
    await this.client.close();
  }

  async #queue(edits: readonly Edit[]): Promise<void> {
    for (const edit of edits) {
      this.#lanes[idOf(edit).charCodeAt(0) % LANES].queue.push(edit);
      this.#queuedBytes += sizeOf(edit);
    }
    for (const lane of this.#lanes) this.#start(lane);
    await this.#drainTo(QUEUE_BYTES);
  }

  /** After a failure nothing more is written, and every call fails with it. */
  async #drainTo(bytes: number): Promise<void> {
    const { signal } = this.#stop;
    while (this.#queuedBytes > bytes && !signal.aborted)
      await Promise.race(this.#lanes.flatMap(({ sending }) => sending ?? []));
    signal.throwIfAborted();
  }

  #start(lane: Lane): void {
    if (lane.sending || lane.queue.length === 0 || this.#stop.signal.aborted) return;
    const bulk = new Map<string, Edit>();
    let bytes = 0;
    lane.queue = lane.queue.filter((edit) => {
      if (bytes >= BULK_BYTES || bulk.has(idOf(edit))) return true;
      bulk.set(idOf(edit), edit);
      bytes += sizeOf(edit);
      return false;
    });
    lane.sending = this.#send([...bulk.values()]).then(
      () => {
        this.#queuedBytes -= bytes;
        lane.sending = undefined;
        this.#start(lane);
      },
      (error: unknown) => this.#stop.abort(error),
    );
  }

  #send(edits: readonly Edit[]): Promise<void> {
    let isNew = seemsNew;
    return this.#patience.until(async () => {
      while (edits.length > 0) {
        const { left, trouble } = await apply(this.client, this.address, edits, isNew, this.#stop.signal);
        [edits, isNew] = [left, () => false];
        if (trouble) return trouble;
      }
      return undefined;
    });
  }
}
