import { isOutcome, type Fetched } from '../schemas/topics.js';
import type { Notes } from '../store/notes.js';
import { headerField, statusOf } from '../web/message.js';
import { hostOf } from '../web/url.js';

/** What is known of the captured copy of a page. */
export interface Copy {
  readonly depth: number;
  /** The headers that ask for the page only if it has changed. */
  readonly conditions?: Readonly<Record<string, string>>;
  /** These come once it is watched. */
  readonly gist?: number;
  readonly checkedAt?: number;
  readonly intervalMs?: number;
}

const etagOf = headerField('etag');
const lastModifiedOf = headerField('last-modified');
const SENDABLE = /^[ -~\x80-\xff]{1,256}$/;

function conditionsOf(head: string): Copy['conditions'] {
  const [etag = '', date = ''] = [etagOf(head), lastModifiedOf(head)];
  if (statusOf(head) > 299 || !(etag || date)) return undefined;
  const conditions = Object.entries({ 'if-none-match': etag, 'if-modified-since': date });
  return Object.fromEntries(conditions.filter(([, value]) => SENDABLE.test(value)));
}

/** Notes on the pages that were fetched. Until a crawl is watched, only a page with a validator has one. */
export class Copies {
  constructor(private readonly notes: Notes) {}

  of(url: string): Copy | undefined {
    return this.notes.get(hostOf(url), 'copy', url);
  }

  /** Some of a host's, in the order of their URLs. */
  after(host: string, url: string | undefined, limit: number): [url: string, copy: Copy][] {
    return this.notes.list(host, 'copy', { after: url, limit });
  }

  save(url: string, copy: Copy): void {
    this.notes.set(hostOf(url), 'copy', url, copy);
  }

  update(url: string, changes: Partial<Copy>): void {
    const copy = this.of(url);
    if (copy) this.save(url, { ...copy, ...changes });
  }

  /** Keeps a response's validators. Any other answer voids them: a page that comes back must not be taken for unchanged. */
  keep(fetched: Fetched): void {
    if (isOutcome(fetched)) return;
    const { url, depth, purpose } = fetched.visit;
    const conditions = conditionsOf(fetched.head);
    if (purpose === 'revisit') this.update(url, { conditions });
    else if ((purpose === 'page' || purpose === 'guess') && conditions) this.save(url, { depth, conditions });
  }
}
