/** Where in the console a person is. It is kept in the address, so that Back, reloading and bookmarks work. */
import { useEffect, useState } from 'preact/hooks';

export interface Place {
  readonly view: string;
  readonly query: URLSearchParams;
}

export type Changes = Readonly<Record<string, string | readonly string[] | undefined>>;

function here(): Place {
  const [, view, query] = /^#?\/?([^?]*)(.*)/.exec(location.hash)!;
  return { view: view || 'crawl', query: new URLSearchParams(query) };
}

export function usePlace(): Place {
  const [place, setPlace] = useState(here);
  useEffect(() => addEventListener('hashchange', () => setPlace(here())), []);
  return place;
}

/** The address of a view, with some of the present query changed. */
export function linkTo(view: string, changes: Changes = {}, from = new URLSearchParams()): string {
  const query = new URLSearchParams([...from].filter(([name]) => !(name in changes)));
  for (const [name, values = []] of Object.entries(changes))
    for (const value of [values].flat()) query.append(name, value);
  return `#/${view}${query.size > 0 ? `?${query}` : ''}`;
}

export const go = (link: string): void => location.assign(link);
