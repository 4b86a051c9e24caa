import { Observable, type SchedulerLike, type Subscription } from 'rxjs';
import type { Frontier, Ticket } from '../frontier/frontier.js';

export interface Surroundings {
  /** Emits when the frontier has been told something, or there may be room again. */
  readonly changes: Observable<unknown>;
  /** Whether the capture can take more. */
  readonly hasRoom: () => boolean;
  /** Whether every captured page has been scored, so that no more links can come. */
  readonly isScored: () => boolean;
  /** The frontier's clock. */
  readonly now: () => number;
  readonly scheduler: SchedulerLike;
}

/** Emits each visit as it falls due, and completes when the frontier has an ending. */
export function dueVisits(
  frontier: Frontier,
  { changes, hasRoom, isScored, now, scheduler }: Surroundings,
): Observable<Ticket> {
  return new Observable((subscriber) => {
    let alarm: { at: number; timer: Subscription } | undefined;

    function emitDue(): void {
      try {
        for (let ticket; !subscriber.closed && hasRoom() && (ticket = frontier.next());) subscriber.next(ticket);
      } catch (error) {
        return subscriber.error(error);
      }
      if (frontier.ending && isScored()) return subscriber.complete();
      const at = frontier.nextAlarm;
      if (at === undefined || at === alarm?.at || !hasRoom() || subscriber.closed) return;
      alarm?.timer.unsubscribe();
      const ring = (): void => {
        alarm = undefined;
        emitDue();
      };
      alarm = { at, timer: scheduler.schedule(ring, Math.ceil(at - now())) };
    }

    subscriber.add(changes.subscribe(emitDue));
    subscriber.add(() => alarm?.timer.unsubscribe());
    emitDue();
  });
}
