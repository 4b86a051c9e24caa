/**
 * The page budget, shared out in small blocks. A fetcher only ever adds to what it has returned, and the steering
 * process to what it has granted, so a late or repeated message cannot make the crawl pass its budget.
 */

/** A fetcher's account for one term of its group. */
export interface Claim {
  readonly name: string;
  readonly group: string;
  readonly term: number;
  /** How many of the group's partitions it holds. */
  readonly partitions: number;
  /** The pages that those partitions had fetched when the term began. */
  readonly base: number;
  /** As far as the fetcher has heard. */
  readonly granted: number;
  readonly returned: number;
  readonly wants: number;
  /** The pages that it could use while it waits for the next block. */
  readonly pace: number;
}

type Grants = Readonly<Record<string, number>>;

/** Kept beside its pace while the budget is ample, so that a new link need not wait for a grant. */
const RESERVE = 64;
const PACE_MS = 500;

export const sum = <T>(things: readonly T[], of: (thing: T) => number): number =>
  things.reduce((all, one) => all + of(one), 0);

/** A fetcher's side of the budget. */
export class Allowance {
  granted = 0;
  returned = 0;
  #lately: { readonly at: number; readonly fetched: number }[] = [];

  constructor(readonly base: number) {}

  /** The count of fetched pages that its frontier may reach. */
  get maxPages(): number {
    return this.base + this.granted - this.returned;
  }

  /** Returns what it will not need soon, and says how much more it wants. */
  review(
    { fetched, waiting, inFlight }: Readonly<Record<'fetched' | 'waiting' | 'inFlight', number>>,
    isScarce: boolean,
    now: number,
  ): Pick<Claim, 'base' | 'granted' | 'returned' | 'wants' | 'pace'> {
    const before = this.#lately.findLastIndex(({ at }) => at <= now - PACE_MS);
    this.#lately = [...this.#lately.slice(Math.max(0, before)), { at: now, fetched }];
    const pace = 4 + inFlight + 4 * Math.max(0, fetched - this.#lately[0].fetched);
    const wanted = isScarce ? Math.min(pace, Math.max(0, waiting - inFlight)) : pace + RESERVE;
    const spare = this.maxPages - fetched - inFlight;
    if (spare > (isScarce ? wanted : 4 * wanted)) this.returned += spare - wanted;
    const { base, granted, returned } = this;
    return { base, granted, returned, pace, wants: spare < wanted * 0.75 ? wanted - Math.max(0, spare) : 0 };
  }
}

export interface Census<C extends Claim> {
  /** Of each group's latest term. */
  readonly newest: readonly C[];
  /** Of each group's latest term whose every partition has reported. Until one has, all that have. */
  readonly settled: readonly C[];
  /** Those that `settled` has taken account of, and that can be dropped. */
  readonly superseded: readonly C[];
  /** The groups whose latest term has not yet reported in full. */
  readonly missing: readonly string[];
}

export function censusOf<C extends Claim>(
  claims: readonly C[],
  groups: readonly string[],
  partitions: number,
): Census<C> {
  const census = { newest: [] as C[], settled: [] as C[], superseded: [] as C[], missing: [] as string[] };
  for (const group of groups) {
    const own = claims.filter((claim) => claim.group === group);
    const of = (term: number | undefined): C[] => own.filter((claim) => claim.term === term);
    const terms = [...new Set(own.map(({ term }) => term))].sort((a, b) => b - a);
    const whole = terms.find((term) => sum(of(term), (claim) => claim.partitions) === partitions);
    census.newest.push(...of(terms[0]));
    census.settled.push(...(whole === undefined ? own : of(whole)));
    census.superseded.push(...own.filter(({ term }) => term < (whole ?? -Infinity)));
    if (whole === undefined || whole !== terms[0]) census.missing.push(group);
  }
  return census;
}

/**
 * The steering process's side. What a dead fetcher was granted stays taken until all its partitions have new owners,
 * who have read in the capture how much of it was used.
 */
export function shareOut<C extends Claim & { readonly fetched: number }>(
  claims: readonly C[],
  { newest, settled, superseded }: Census<C>,
  before: Grants,
  maxPages: number,
  mayAsk: (claim: C) => boolean,
): { grants: Grants; isScarce: boolean } {
  const open = claims.filter((claim) => !superseded.includes(claim));
  const grants = Object.fromEntries(open.map(({ name, granted }) => [name, Math.max(granted, before[name] ?? 0)]));
  let free = maxPages - sum(settled, ({ base }) => base) - sum(open, ({ name, returned }) => grants[name] - returned);
  const asking = newest.filter((claim) => claim.wants > 0 && claim.granted === grants[claim.name] && mayAsk(claim));
  asking
    .sort((a, b) => a.wants - b.wants)
    .forEach(({ name, wants }, served) => {
      const block = Math.max(0, Math.min(wants, Math.ceil(free / (asking.length - served))));
      grants[name] += block;
      free -= block;
    });
  const left = maxPages - sum(settled, ({ fetched }) => fetched);
  return { grants, isScarce: free <= 0 || left < 2 * sum(newest, ({ pace }) => pace + RESERVE) };
}
