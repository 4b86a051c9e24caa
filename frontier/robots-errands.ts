import { isOutcome, type Fetched } from '../schemas/topics.js';
import { payloadOf, statusOf } from '../web/message.js';
import { decodeRobots } from '../web/robots.js';
import { hostOf } from '../web/url.js';
import { MAX_REDIRECTS } from './follow-up.js';
import type { Dispatch, Refusal } from './ticket.js';

/** The other frontiers, for one that is one of several. */
export interface Peers {
  owns(host: string): boolean;
  /** Has a note brought to the `hear` of the frontier that owns a host. It may be lost, or come twice. */
  tell(host: string, note: string): void;
}

interface Question {
  readonly origin: string;
  /** Where redirects have led. */
  readonly url: string;
  readonly hops: number;
  /** It is for the browser, on a host that is another's. That one would keep the answer to itself. */
  readonly isBorrowed?: boolean;
}

interface Answer {
  readonly origin: string;
  readonly answer: string | Refusal;
}

const ASK_AGAIN_MS = 60_000;

/** RFC 9309: a robots.txt that is not there allows everything, and one that cannot be reached allows nothing. */
function textOf(fetched: Fetched): string | Refusal {
  const unreachable = (cause: string): Refusal => ({ reason: 'unreachable', detail: `robots.txt: ${cause}` });
  if (isOutcome(fetched)) {
    const { reason, detail } = fetched;
    return reason === 'unreachable' || reason === 'too-slow' ? unreachable(detail) : { reason, detail };
  }
  const status = statusOf(fetched.head);
  if (status === 429 || status >= 500) return unreachable(`HTTP ${status}`);
  try {
    return status < 300 && fetched.body.length > 0 ? decodeRobots(payloadOf(fetched)) : '';
  } catch {
    return unreachable('it cannot be decompressed');
  }
}

/** Fetches robots.txt files, through redirects, each from the frontier that owns the host on which it lies. */
export class RobotsErrands {
  /** Origins whose robots.txt is on its way. */
  readonly #asking = new Set<string>();

  constructor(
    private readonly dispatch: Dispatch,
    private readonly onAnswer: (origin: string, answer: string | Refusal) => void,
    private readonly peers?: Peers,
  ) {}

  ask(origin: string): void {
    if (this.#asking.has(origin)) return;
    this.#asking.add(origin);
    this.#fetch({
      origin,
      url: `${origin}/robots.txt`,
      hops: 0,
      isBorrowed: this.peers?.owns(hostOf(`${origin}/`)) === false,
    });
  }

  hear(note: string): void {
    const heard = JSON.parse(note) as Question | Answer;
    if ('answer' in heard) this.#answer(heard);
    else this.#fetch(heard);
  }

  #fetch(question: Question): void {
    const { origin, url, hops, isBorrowed } = question;
    if (!isBorrowed && this.#handedOn(hostOf(url), question))
      return this.dispatch.at(
        this.dispatch.now() + ASK_AGAIN_MS,
        () => this.#asking.delete(origin) && this.ask(origin),
      );
    this.dispatch.send({
      url,
      purpose: 'robots',
      depth: 0,
      done: (fetched, next) => {
        if (next.kind === 'redirect' && hops < MAX_REDIRECTS)
          this.#fetch({ ...question, url: next.url, hops: hops + 1 });
        else this.#answer({ origin, answer: textOf(fetched) }, isBorrowed);
      },
    });
  }

  #answer(note: Answer, isBorrowed = false): void {
    if (!isBorrowed && this.#handedOn(hostOf(`${note.origin}/`), note)) return;
    this.#asking.delete(note.origin);
    this.onAnswer(note.origin, note.answer);
  }

  #handedOn(host: string, note: Question | Answer): boolean {
    if (!this.peers || this.peers.owns(host)) return false;
    this.peers.tell(host, JSON.stringify(note));
    return true;
  }
}
