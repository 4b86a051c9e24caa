/** Archivers store a body once. A later response with the same body is a `revisit` record, which names it by its digest. */
import { headerField } from '../../web/message.js';
import { splitHead, type WarcRecord } from '../warc.js';

const typeOf = headerField('warc-type');
const digestOf = headerField('warc-payload-digest');
const targetOf = headerField('warc-target-uri');
const originalOf = headerField('warc-refers-to-target-uri');
const profileOf = headerField('warc-profile');

const RECENT_BYTES = 32 * 2 ** 20;

/** The original's HTTP message under the revisit's address and date. Its headers stay, as they say how the body is coded. */
const asResponse = (revisit: string, original: Buffer): WarcRecord => ({
  head: revisit.replace(/^(warc-type[ \t]*:).*/im, '$1 response'),
  block: original,
});

/** Turns revisit records into responses, whichever of the two comes first. */
export class Revisits {
  readonly #recent = new Map<string, Buffer>();
  #recentBytes = 0;
  readonly #waiting = new Map<string, string[]>();

  /** The addresses of the revisits whose originals have not come. */
  get unmatched(): string[] {
    return [...this.#waiting.values()].flat().map((head) => targetOf(head) ?? '');
  }

  /** The revisits that this record completes. */
  completedBy({ head, block }: WarcRecord): WarcRecord[] {
    const digest = typeOf(head)?.toLowerCase() === 'response' ? digestOf(head) : undefined;
    if (digest === undefined) return [];
    const completed = this.#waiting.get(digest) ?? [];
    this.#waiting.delete(digest);
    this.#remember(digest, block);
    return completed.map((revisit) => asResponse(revisit, block));
  }

  /** The record itself, or the response that a revisit stands for. One that adds no page to its original gives nothing. */
  resolve(record: WarcRecord): WarcRecord[] {
    const { head, block } = record;
    if (typeOf(head)?.toLowerCase() !== 'revisit') return [record, ...this.completedBy(record)];
    const digest = digestOf(head);
    if (!digest || originalOf(head) === targetOf(head) || /not-modified/.test(profileOf(head) ?? '')) return [];
    // Redirects and errors share empty or stock bodies, and only their own headers tell them apart.
    if (/^\S+ +[345]/.test(splitHead(block, 'latin1')?.head ?? '')) return [asResponse(head, block)];
    const original = this.#recent.get(digest);
    if (original) return [asResponse(head, original)];
    if (!this.#waiting.get(digest)?.push(head)) this.#waiting.set(digest, [head]);
    return [];
  }

  #remember(digest: string, block: Buffer): void {
    if (this.#recent.has(digest) || !/^\S+ +2/.test(block.toString('latin1', 0, 16))) return;
    this.#recent.set(digest, block);
    this.#recentBytes += block.length + 256;
    for (const [oldest, { length }] of this.#recent) {
      if (this.#recentBytes <= RECENT_BYTES) break;
      this.#recent.delete(oldest);
      this.#recentBytes -= length + 256;
    }
  }
}
