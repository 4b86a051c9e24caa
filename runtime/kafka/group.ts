import type { Brokers } from './brokers.js';
import { fateIn, Membership, type GroupSettings, type Seat } from './membership.js';
import type { Place } from './places.js';
import { ignoring, pause, sharedController } from './waiting.js';

/** The time for which a member holds some partitions: from one rebalance to the next. */
export interface Term extends Seat {
  /** Aborts when the work must end. Until the work has ended, the group waits for it, and offsets can be committed. */
  readonly over: AbortSignal;
  /** Whether the broker has lately confirmed that the partitions are this member's. */
  holdsLease(): boolean;
  commit(places: readonly Place[]): Promise<void>;
}

/** The least that a stock broker allows. It is how long a dead member's partitions lie idle. */
const SESSION_MS = 6000;
const LONGEST_SESSION_MS = 120_000;
const HEARTBEAT_MS = 500;
const JOINING_MS = 3000;
/** Shorter than a session, so that a member that is cut off knows before the broker gives its partitions away. */
export const LEASE_MS = 4000;

/** Gives the longest time for which the process was too busy to send a heartbeat. */
async function serveTerm(
  member: Membership,
  seat: Seat,
  work: (term: Term) => Promise<void>,
  stop: AbortSignal,
): Promise<number> {
  const [over, done] = [sharedController(), sharedController()];
  const end = (): void => over.abort();
  let [confirmedAt, longestSilence] = [-Infinity, 0];

  async function beat(): Promise<void> {
    while (!done.signal.aborted) {
      try {
        confirmedAt = await member.heartbeat(done.signal);
      } catch (error) {
        end();
        if (fateIn(error) === 'expelled') return;
        if (!fateIn(error)) throw error;
      }
      const since = performance.now();
      await pause(HEARTBEAT_MS, done.signal);
      longestSilence = Math.max(longestSilence, performance.now() - since);
    }
  }

  const term: Term = {
    ...seat,
    over: over.signal,
    holdsLease: () => performance.now() - confirmedAt < LEASE_MS,
    commit: (places) => member.commit(places),
  };
  const working = async (): Promise<void> => {
    try {
      if (seat.partitions.length > 0) await work(term).catch(ignoring(over.signal));
      else while (await pause(LONGEST_SESSION_MS, over.signal));
    } catch (error) {
      // What fails for a member that was replaced without knowing it is no fault.
      if (!fateIn(error) && (await member.heartbeat().then(() => undefined, fateIn)) !== 'expelled') throw error;
    } finally {
      done.abort();
    }
  };

  stop.addEventListener('abort', end);
  if (stop.aborted) end();
  const results = await Promise.allSettled([working(), beat().catch(ignoring(done.signal))]);
  stop.removeEventListener('abort', end);
  for (const result of results) if (result.status === 'rejected') throw result.reason;
  return longestSilence;
}

/**
 * Is a member of a group until `stop` aborts, and does `work` in each term in which it holds partitions. Heartbeats go on
 * however long the work waits. Work that ends by itself brings about a rebalance.
 */
export async function serveGroup(
  brokers: Brokers,
  group: GroupSettings,
  work: (term: Term) => Promise<void>,
  stop: AbortSignal,
): Promise<void> {
  const member = new Membership(brokers, group);
  let sessionMs = SESSION_MS;
  // A newcomer can leave only once it has joined. If it gave up at once, the others would wait out its session.
  const givingUp = sharedController();
  stop.addEventListener('abort', () => setTimeout(() => givingUp.abort(), JOINING_MS).unref());
  try {
    while (!stop.aborted) {
      const seat = await member.join(sessionMs, givingUp.signal);
      if (stop.aborted) break;
      const silence = await serveTerm(member, seat, work, stop);
      // Opening a very large frontier holds the thread for longer than a session, and would do so in every term.
      sessionMs = Math.round(Math.min(LONGEST_SESSION_MS, Math.max(sessionMs, 2 * silence)));
    }
  } catch (error) {
    ignoring(givingUp.signal)(error);
  } finally {
    await member.leave();
  }
}
