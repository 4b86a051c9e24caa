import type { Visit } from '../schemas/visit.js';
import { TooSlow, type Received } from './download.js';
import { contentLengthOf, readablePayloadOf, statusOf } from './message.js';
import { Recent } from './recent.js';

/** Tells a body whose stated length was wrong from one that broke off. */
export class ShortBodies {
  /** The size at which each of some bodies stopped. */
  readonly #stoppedAt = new Recent<string, number>(10_000);

  /** It is whole if it ends as HTML or PDF does, or if it has no such end to miss and the server closed at this byte before. */
  isWhole({ id, purpose }: Visit, received: Received): boolean {
    const { head, body, error } = received;
    if (!head || error instanceof TooSlow || error?.name === 'HTTPParserError') return false;
    if (statusOf(head) >= 300) return true;
    const payload = readablePayloadOf(received);
    if (/(<\/html>|<\/body>|%%EOF)\s*$/i.test(payload.subarray(-64).toString('latin1'))) return true;

    const hasAnEnd = /<html[\s>]|^%PDF/i.test(payload.toString('latin1', 0, 1024));
    const wasClosed = contentLengthOf(head) !== undefined && body.length > 0 && error?.name !== 'BodyTimeoutError';
    // A guess must not replace a good copy.
    if (hasAnEnd || !wasClosed || purpose === 'revisit') return false;
    const before = this.#stoppedAt.get(id);
    this.#stoppedAt.set(id, body.length);
    return before === body.length;
  }
}
