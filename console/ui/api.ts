/** The HTTP API, typed by the server's own routes. */
import { useCallback, useEffect, useState } from 'preact/hooks';
import type { z } from 'zod';
import type { ROUTES } from '../routes/index.js';

export type RouteName = keyof typeof ROUTES;
export type Input<Name extends RouteName> = z.input<(typeof ROUTES)[Name]['input']>;
export type Answer<Name extends RouteName> = z.output<(typeof ROUTES)[Name]['output']>;

/** `status` is 0 where the server did not answer. */
export class Failure extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

function unanswered(): never {
  throw new Failure(0, '');
}

function requestOf(name: RouteName, input: object): { method: string; url: string; body?: string } {
  const [method, pattern] = name.split(' ');
  const fields = new Map<string, unknown>(Object.entries(input).filter(([, value]) => value !== undefined));
  const path = pattern.slice(1).replace(/:(\w+)/g, (_, field: string) => encodeURIComponent(String(fields.get(field))));
  fields.delete('id');
  if (method === 'POST' || method === 'PUT')
    return { method, url: path, body: JSON.stringify(Object.fromEntries(fields)) };
  const query = new URLSearchParams(
    [...fields].flatMap(([field, value]) => [value].flat().map((one) => [field, String(one)])),
  );
  return { method, url: query.size > 0 ? `${path}?${query}` : path };
}

export const urlOf = <Name extends RouteName>(name: Name, input: Input<Name>): string => requestOf(name, input).url;

export async function call<Name extends RouteName>(
  name: Name,
  input: Input<Name>,
  headers?: HeadersInit,
): Promise<Answer<Name>> {
  const { url, ...request } = requestOf(name, input);
  const response = await fetch(url, { ...request, headers }).catch(unanswered);
  // What is not JSON is a proxy's own page of error.
  const answer: unknown = await response.json().catch(unanswered);
  if (!response.ok) throw new Failure(response.status, (answer as { error: string }).error);
  return answer as Answer<Name>;
}

export interface Reading<T> {
  /** The latest answer. It stays while the next is on its way. */
  readonly data?: T;
  readonly failure?: Failure;
  readonly reload: () => void;
}

/** Reads a route whenever its input changes and, with `everyMs`, again and again. */
export function useReading<Name extends RouteName>(
  name: Name,
  input: Input<Name>,
  everyMs?: number,
): Reading<Answer<Name>> {
  const [state, setState] = useState<Omit<Reading<Answer<Name>>, 'reload'>>({});
  const [round, setRound] = useState(0);
  const reload = useCallback(() => setRound((before) => before + 1), []);
  useEffect(() => {
    let isWanted = true;
    let timer: number | undefined;
    void call(name, input)
      .then(
        (data) => isWanted && setState({ data }),
        (failure: Failure) => isWanted && setState(({ data }) => ({ data, failure })),
      )
      .then(() => isWanted && everyMs && (timer = window.setTimeout(reload, everyMs)));
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [name, JSON.stringify(input), round]);
  return { ...state, reload };
}

export interface Action {
  readonly run: (work: () => Promise<unknown>) => void;
  readonly busy: boolean;
  readonly failure?: Failure;
}

/** Runs what a person asked for, and keeps how it went. */
export function useAction(after?: () => void): Action {
  const [state, setState] = useState<Omit<Action, 'run'>>({ busy: false });
  function run(work: () => Promise<unknown>): void {
    setState({ busy: true });
    void work()
      .then(
        () => setState({ busy: false }),
        (failure: Failure) => setState({ busy: false, failure }),
      )
      .then(after);
  }
  return { ...state, run };
}
