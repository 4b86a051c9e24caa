import TinyQueue from 'tinyqueue';
import type { Host } from './host.js';

interface Place {
  readonly host: Host;
  readonly priority: number;
  readonly order: number;
}

/** Of equal hosts, the one that has waited longest goes first, but for those that were just permitted. */
const byPriority = (a: Place, b: Place): number => b.priority - a.priority || a.order - b.order;

/** The hosts that may be asked now, the best first, and the things that are to happen later. */
export class Schedule {
  #ready = new TinyQueue<Place>([], byPriority);
  readonly #alarms = new TinyQueue<{ at: number; ring: () => void }>([], (a, b) => a.at - b.at);
  #order = 0;
  #compactAt = 1024;

  get nextAlarm(): number | undefined {
    return this.#alarms.peek()?.at;
  }

  at(at: number, ring: () => void): void {
    this.#alarms.push({ at, ring });
  }

  ringAlarms(now: number): void {
    while ((this.nextAlarm ?? Infinity) <= now) this.#alarms.pop()!.ring();
  }

  /** Puts a host in line, in place of any earlier entry. */
  enter(host: Host, priority: number): void {
    if ((host.entry as Place | undefined)?.priority === priority && !host.justPermitted) return;
    this.#ready.push((host.entry = { host, priority, order: host.justPermitted ? -this.#order++ : this.#order++ }));
    if (this.#ready.length < this.#compactAt) return;
    this.#ready = new TinyQueue(
      this.#ready.data.filter((place) => place.host.entry === place),
      byPriority,
    );
    this.#compactAt = 1024 + 2 * this.#ready.length;
  }

  /** Takes the best host out of line, unless its priority is below `least`. */
  takeBest(least: number): Place | undefined {
    while (this.#ready.length > 0 && this.#ready.peek()!.priority >= least) {
      const place = this.#ready.pop()!;
      if (place.host.entry !== place) continue;
      place.host.entry = undefined;
      return place;
    }
    return undefined;
  }
}
