import type { Answer } from '../api.js';
import { count, languageName, named, say } from '../language.js';
import type { View } from '../parts.js';
import { linkTo } from '../place.js';

type Counted = NonNullable<Answer<'GET /api/search'>['facets']>;
type Facet = keyof Counted;

const TITLES = { label: 'Topic', site: 'Site', language: 'Language', date: 'Date' } as const;
export const FACETS = Object.keys(TITLES) as Facet[];

/** What parts a value into levels: `medicine/diving`, `2024-06`. */
const SEPARATORS: Partial<Record<Facet, string>> = { label: '/', date: '-' };
const SHOWN = 10;

interface Branch {
  readonly path: string[];
  count: number;
  /** The values at and below it, all of which choosing it chooses. */
  readonly values: string[];
}

function branchesOf(facet: Facet, counted: Counted[Facet]): Branch[] {
  const separator = SEPARATORS[facet];
  const branches = new Map<string, Branch>();
  for (const { value, count } of counted.slice(0, separator ? undefined : SHOWN)) {
    const path = separator ? value.split(separator) : [value];
    path.forEach((_, depth) => {
      const key = path.slice(0, depth + 1).join('\0');
      const branch = branches.get(key) ?? { path: path.slice(0, depth + 1), count: 0, values: [] };
      branch.count += count;
      branch.values.push(value);
      branches.set(key, branch);
    });
  }
  if (!separator) return [...branches.values()];
  const sorted = [...branches].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, branch]) => branch);
  return facet === 'date' ? sorted.sort((a, b) => Number(b.path[0]) - Number(a.path[0])) : sorted;
}

export function Facets({ facets, query }: { facets: Counted; query: URLSearchParams }): View {
  return (
    <details class="facets" open={matchMedia('(min-width: 760px)').matches}>
      <summary>{say('Filters')}</summary>
      {FACETS.map((facet) => {
        const chosen = query.getAll(facet);
        // Months are shown once their year is chosen.
        const branches = branchesOf(facet, facets[facet]).filter(
          ({ path }) => facet !== 'date' || path.length === 1 || chosen.length > 0,
        );
        return (
          <section>
            <h3>
              {say(TITLES[facet])}
              {chosen.length > 0 && (
                <a href={linkTo('search', { [facet]: undefined, offset: undefined }, query)}>{say('Clear')}</a>
              )}
            </h3>
            {branches.map(({ path, count: pages, values }) => (
              <a
                href={linkTo('search', { [facet]: values, offset: undefined }, query)}
                aria-current={values.every((value) => chosen.includes(value))}
              >
                <span>
                  {'\u2003'.repeat(path.length - 1)}
                  {facet === 'language'
                    ? languageName(path[0])
                    : facet === 'date'
                      ? path.join('-')
                      : named(path.at(-1)!)}
                </span>
                <span class="muted">{count(pages)}</span>
              </a>
            ))}
          </section>
        );
      })}
    </details>
  );
}
