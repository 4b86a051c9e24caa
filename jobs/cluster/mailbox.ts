import type { Ledger } from '../../frontier/ledger.js';
import { announce, Decoder, encode } from '../../runtime/kafka/codec.js';
import { DeadLetter, deadLetterFor } from '../../runtime/kafka/dead-letters.js';
import { readable } from '../../runtime/kafka/link.js';
import type { Received } from '../../runtime/kafka/reader.js';
import type { Outgoing } from '../../runtime/kafka/sender.js';
import { record, string, type Infer } from '../../schemas/avro.js';
import type { Batch } from '../../schemas/stage.js';
import { Outcome, Scored } from '../../schemas/topics.js';
import { Want } from '../../schemas/want.js';
import { hostOf } from '../../web/url.js';
import { CAPTURE_SCHEMAS } from './capture.js';
import type { ClusterCrawl } from './cluster-crawl.js';
import { toOwner } from './seeds.js';

/** A question or an answer about a robots.txt that redirects to another frontier's host. */
const Note = record('Note', { note: string });
type Mail = Want | Infer<typeof Note> | Scored | Outcome;

export interface Addressee {
  readonly ledger: Pick<Ledger, 'want'>;
  learn(items: Batch<Scored>, bytes: number): void;
  hear(note: string): void;
}

/** What one frontier is sent, and what it has for the others. */
export class Mailbox {
  readonly outgoing: Outgoing[] = [];
  readonly #partitions: ReadonlySet<number>;
  readonly #decoder: Decoder<Mail>;

  constructor(
    private readonly crawl: ClusterCrawl,
    partitions: readonly number[],
    private readonly generation: number,
  ) {
    this.#partitions = new Set(partitions);
    this.#decoder = new Decoder<Mail>([Want, Note, Scored, Outcome], crawl.shelf);
  }

  announce(): Promise<void> {
    return announce(this.crawl.shelf, [Want, Note, DeadLetter, ...CAPTURE_SCHEMAS]);
  }

  readonly owns = (host: string): boolean => this.#partitions.has(this.crawl.layout.partitionOfHost(host));

  readonly handOn = (want: Want): void =>
    void this.outgoing.push(toOwner(this.crawl.layout, hostOf(want.url), encode(Want, want)));

  readonly tell = (host: string, note: string): void =>
    void this.outgoing.push(toOwner(this.crawl.layout, host, encode(Note, { note })));

  async deliver(messages: readonly Received[], to: Addressee): Promise<void> {
    const scored: (Scored | Outcome)[] = [];
    let bytes = 0;
    for (const message of await readable(this.crawl, this.#decoder, messages)) {
      const mail = this.#decoder.decode(message.value!);
      if (mail instanceof Error) {
        const failure = {
          stage: 'frontier',
          generation: this.generation,
          url: '',
          cause: mail.message,
          returnTo: message.topic,
        };
        this.outgoing.push(deadLetterFor(this.crawl.layout, message, failure));
      } else if ('visit' in mail) {
        scored.push(mail);
        bytes += message.value!.length;
      } else if ('note' in mail) to.hear(mail.note);
      else to.ledger.want(mail);
    }
    to.learn(scored, bytes);
  }
}
