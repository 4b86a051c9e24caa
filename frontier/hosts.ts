import type { Fetched } from '../schemas/topics.js';
import type { Notes } from '../store/notes.js';
import { Host } from './host.js';
import { hasLapsed, type Backoff } from './pace.js';
import { Schedule } from './schedule.js';

export interface HostOptions {
  readonly delayMs: number;
  /** Milliseconds since 1970. */
  readonly now: () => number;
  /** When an earlier run may last have asked a host. It may lie in the future. */
  readonly lastRunEndedAt?: number;
}

/** While there are fewer, hosts with nothing to do are kept, so that their usual latency is known. */
const HOSTS_KEPT = 10_000;

/** The hosts that a frontier is dealing with, and their schedule. */
export class Hosts {
  readonly schedule = new Schedule();
  readonly #hosts = new Map<string, Host>();
  readonly #backoffs = new Map<string, Backoff>();

  constructor(
    private readonly notes: Notes,
    private readonly options: HostOptions,
    private readonly owns: (host: string) => boolean,
  ) {
    for (const [name, , backoff] of [...notes.all<Backoff>('backoff')]) {
      if (hasLapsed(backoff, options.now())) notes.delete(name, 'backoff');
      else this.#backoffs.set(name, backoff);
    }
  }

  named(name: string): Host {
    const { delayMs, lastRunEndedAt = -Infinity } = this.options;
    let host = this.#hosts.get(name);
    if (!host) this.#hosts.set(name, (host = new Host(name, delayMs, lastRunEndedAt, this.#backoffs.get(name))));
    return host;
  }

  /** Notes that a host has a request waiting at this priority. */
  offer(name: string, priority: number): void {
    const host = this.named(name);
    host.best = Math.max(host.best, priority);
    this.review(host);
  }

  answered(host: Host, fetched: Fetched, askedAt: number): void {
    host.answeredAt = this.options.now();
    if (!host.pace.answered(fetched, askedAt, host.answeredAt)) return;
    this.#backoffs.set(host.name, host.pace.backoff);
    if (this.owns(host.name)) this.notes.set(host.name, 'backoff', '', host.pace.backoff);
  }

  /** Puts a host where it now belongs: in line, asleep, aside until a request ends, or out of memory. */
  review(host: Host): void {
    if (host.asleep) return;
    if (!host.hasRoom) host.entry = undefined;
    else if (host.mustWait(this.options.now())) {
      host.entry = undefined;
      host.asleep = true;
      this.schedule.at(host.readyAt, () => {
        host.asleep = false;
        this.review(host);
      });
    } else if (host.errands.length > 0) this.schedule.enter(host, Infinity);
    else if (host.best > -Infinity) this.schedule.enter(host, host.best);
    else if (host.inFlight === 0 && this.#hosts.size > HOSTS_KEPT) {
      host.entry = undefined;
      this.#hosts.delete(host.name);
    }
  }
}
