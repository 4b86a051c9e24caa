import { Observable, type OperatorFunction } from 'rxjs';
import type { Ticket } from '../frontier/ticket.js';
import type { Fetched } from '../schemas/topics.js';
import type { HttpClient } from '../web/http-client.js';

export type Client = Pick<HttpClient, 'get'>;

export interface Answer {
  readonly ticket: Ticket;
  readonly fetched: Fetched;
}

/**
 * Makes each visit; the frontier bounds how many are in flight. Those that are answered in one turn of the event loop
 * make a batch. It ends with its source, and drops what is then in flight.
 */
export function fetch(client: Client): OperatorFunction<Ticket, Answer[]> {
  return (tickets) =>
    new Observable((subscriber) => {
      const answers: Answer[] = [];
      const emit = (): void => subscriber.next(answers.splice(0));
      const fail = (error: unknown): void => subscriber.error(error);
      const answer = (ticket: Ticket, fetched: Fetched): void => {
        if (answers.push({ ticket, fetched }) === 1) setImmediate(emit);
      };
      return tickets.subscribe({
        next(ticket) {
          if (ticket.refusal) answer(ticket, { visit: ticket.visit, ...ticket.refusal });
          else client.get(ticket.visit, ticket.asking).then((fetched) => answer(ticket, fetched), fail);
        },
        error: fail,
        complete: () => subscriber.complete(),
      });
    });
}
