import { Observable, type SchedulerLike, type Subscription } from 'rxjs';
import type { Frontier } from '../frontier/frontier.js';
import type { Ticket } from '../frontier/ticket.js';

export interface Surroundings {
  /** Emits when the frontier has been told something, or there may be room again. */
  readonly changes: Observable<unknown>;
  /** Whether the capture can take more. */
  readonly hasRoom: () => boolean;
  /** Whether the crawl has an ending, and no more links can come. */
  readonly isOver: () => boolean;
  /** The frontier's clock. */
  readonly now: () => number;
  readonly scheduler: SchedulerLike;
}

/** Node rings a longer one at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Emits each visit as it falls due, and completes when the crawl is over. */
export function dueVisits(
  frontier: Frontier,
  { changes, hasRoom, isOver, now, scheduler }: Surroundings,
): Observable<Ticket> {
  return new Observable((subscriber) => {
    let alarm: { at: number; timer: Subscription } | undefined;

    function emitDue(): void {
      try {
        for (let ticket; !subscriber.closed && hasRoom() && (ticket = frontier.next());) subscriber.next(ticket);
      } catch (error) {
        return subscriber.error(error);
      }
      if (isOver()) return subscriber.complete();
      const at = frontier.nextAlarm;
      if (at === undefined || at === alarm?.at || !hasRoom() || subscriber.closed) return;
      alarm?.timer.unsubscribe();
      const ring = (): void => {
        alarm = undefined;
        emitDue();
      };
      alarm = { at, timer: scheduler.schedule(ring, Math.min(LONGEST_TIMER_MS, Math.ceil(at - now()))) };
    }

    subscriber.add(changes.subscribe(emitDue));
    subscriber.add(() => alarm?.timer.unsubscribe());
    emitDue();
  });
}
