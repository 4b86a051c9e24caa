import type { Fetched, Visit } from '../schemas/topics.js';
import type { FrontierStore } from '../store/frontier-store.js';
import type { Asking } from '../web/http-client.js';
import { hostOf, originOf, requestId } from '../web/url.js';
import { followUp } from './follow-up.js';
import type { Host } from './host.js';
import { Hosts, type HostOptions } from './hosts.js';
import { Permissions, refusalUnder } from './permissions.js';
import { RobotsErrands, type Peers } from './robots-errands.js';
import type { Dispatch, Errand, Refusal, Ticket } from './ticket.js';

export interface DispatcherOptions extends HostOptions {
  readonly peers?: Peers;
}

/** What a host says to a request: go, wait, or never. */
export type Clearance = 'go' | 'wait' | Refusal;

/** The one gate of every request, which keeps each host's robots rules and delay. */
export class Dispatcher implements Dispatch {
  readonly hosts: Hosts;
  readonly robots: RobotsErrands;
  readonly now: () => number;
  /** Handed out, and not yet in the capture. */
  readonly open = new Set<Visit>();
  /** The errands that are not yet done, but for those for robots.txt, which only serve others. */
  openErrands = 0;
  readonly #permissions: Permissions;

  constructor(store: FrontierStore, options: DispatcherOptions) {
    this.now = options.now;
    const owns = (host: string): boolean => options.peers?.owns(host) ?? true;
    this.hosts = new Hosts(store.notes, options, owns);
    this.#permissions = new Permissions(store, owns);
    this.robots = new RobotsErrands(this, (origin, answer) => this.#permit(origin, answer), options.peers);
  }

  at(time: number, ring: () => void): void {
    this.hosts.schedule.at(time, ring);
  }

  send(errand: Errand): void {
    const host = this.hosts.named(hostOf(errand.url));
    if (errand.purpose === 'robots') host.errands.unshift(errand);
    else {
      // The browser is waiting for its requests, and a round of revisits can wait.
      const revisit =
        errand.purpose === 'revisit' ? -1 : host.errands.findIndex(({ purpose }) => purpose === 'revisit');
      host.errands.splice(revisit < 0 ? host.errands.length : revisit, 0, errand);
      if (!errand.attempts) this.openErrands++;
    }
    this.hosts.review(host);
  }

  /** Asks for a host that was just taken out of line. If it must wait, it will be put back when its time comes. */
  clear(host: Host, url: string, isRobots = false): Clearance {
    const now = this.now();
    const deferral = host.deferral(now);
    if (deferral) return deferral;
    if (!isRobots) {
      const permission = this.#permissions.of(originOf(url), now);
      if (!permission) {
        this.robots.ask(originOf(url));
        return 'wait';
      }
      const refusal = refusalUnder(permission, url);
      if (refusal) return refusal;
      if ('rules' in permission) host.crawlDelayMs = Math.max(host.crawlDelayMs, permission.rules.delayMs);
    }
    if (host.hasRoom && host.readyAt <= now) return 'go';
    this.hosts.review(host);
    return 'wait';
  }

  /** The ticket for the first errand of a host that was just taken out of line, if that may go now. */
  errandTicket(host: Host): Ticket | undefined {
    const [errand] = host.errands;
    const { url, purpose, depth, asking } = errand;
    if (errand.isDropped?.()) {
      host.errands.shift();
      this.openErrands--;
      return void this.hosts.review(host);
    }
    const clearance = errand.refusal ?? this.clear(host, asking?.address ?? url, purpose === 'robots');
    if (clearance === 'wait') return undefined;
    host.errands.shift();
    const refusal = clearance === 'go' ? undefined : clearance;
    return this.ticket(host, { id: requestId(url), url, purpose, depth }, asking, refusal, (fetched) => {
      const attempts = (errand.attempts ?? 0) + 1;
      const next = followUp(fetched, refusal || asking?.uncaptured ? Infinity : attempts);
      if (next.kind === 'retry') return this.at(this.now() + next.waitMs, () => this.send({ ...errand, attempts }));
      if (purpose !== 'robots') this.openErrands--;
      errand.done(fetched, next);
    });
  }

  ticket(
    host: Host,
    { id, url, purpose, depth }: Omit<Visit, 'fetchedAt' | 'position'>,
    asking: Asking | undefined,
    refusal: Refusal | undefined,
    settle: (fetched: Fetched) => void,
  ): Ticket {
    const askedAt = this.now();
    // A robots.txt is a small file, and its speed says nothing of the pages'.
    const onHead = purpose === 'robots' ? undefined : (): void => host.pace.timed(askedAt, this.now());
    if (purpose !== 'robots') host.justPermitted = false;
    const visit = { id, url, purpose, fetchedAt: Math.round(askedAt), depth, position: 0 };
    this.open.add(visit);
    host.inFlight++;
    this.hosts.review(host);
    return {
      visit,
      asking: asking ? { ...asking, onHead } : { onHead },
      refusal,
      done: (fetched) => {
        if (!refusal) this.hosts.answered(host, fetched, askedAt);
        settle(fetched);
        this.open.delete(visit);
        host.inFlight--;
        this.hosts.review(host);
      },
    };
  }

  #permit(origin: string, answer: string | Refusal): void {
    const host = this.hosts.named(hostOf(`${origin}/`));
    this.#permissions.learn(origin, answer, this.now());
    host.justPermitted = true;
    this.hosts.review(host);
  }
}
