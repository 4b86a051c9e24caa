import { say } from '../language.js';
import type { View } from '../parts.js';
import { linkTo } from '../place.js';

export const offsetIn = (query: URLSearchParams): number => Number(query.get('offset')) || 0;

export function Pager({ query, size, more }: { query: URLSearchParams; size: number; more: boolean }): View {
  const offset = offsetIn(query);
  const to = (next: number): string => linkTo('search', { offset: next > 0 ? String(next) : undefined }, query);
  return (
    <p class="row" onClick={() => scrollTo(0, 0)}>
      {offset > 0 && (
        <a class="button" href={to(offset - size)}>
          {say('Previous')}
        </a>
      )}
      {more && (
        <a class="button" href={to(offset + size)}>
          {say('Next')}
        </a>
      )}
    </p>
  );
}
