import { mergeMap, type OperatorFunction } from 'rxjs';
import type { Ticket } from '../frontier/frontier.js';
import type { Fetched } from '../schemas/topics.js';
import type { HttpClient } from '../web/http-client.js';

export type Client = Pick<HttpClient, 'get'>;

export interface Answer {
  readonly ticket: Ticket;
  readonly fetched: Fetched;
}

/** Makes each visit, and gives the answers as they come. The frontier bounds how many are in flight. */
export function fetch(client: Client): OperatorFunction<Ticket, Answer> {
  return mergeMap(async (ticket) => {
    const { visit, refusal } = ticket;
    return { ticket, fetched: refusal ? { visit, ...refusal } : await client.get(visit) };
  });
}
