import { double, int, oneOf, record, string, type Infer } from './avro.js';
import { Visit } from './visit.js';

/** How a crawl came to know of a URL. */
const ORIGINS = [
  'seed',
  'link',
  'redirect',
  'sitemap',
  'feed',
  'form',
  'paging',
  'image',
  'engine',
  'capture',
] as const;
export type Origin = (typeof ORIGINS)[number];

/** One reason to fetch one URL. It goes to the frontier that owns the URL's host. */
export const Want = record('Want', {
  /** Normalised, or the address of a POST. */
  url: string,
  purpose: Visit.fields.purpose,
  origin: oneOf(ORIGINS),
  /** The address of the page that led to it, or an engine's name and query. */
  from: string,
  depth: int,
  /** How many redirects in a row led to it. */
  hops: int,
  /** How many off-topic pages in a row led to it. */
  distance: int,
  /** Of a link, its page's relevance. Otherwise the least priority that it is to have: the chance that it pays off. */
  worth: double,
  /** Of a link: its page's title, its own text, and the text around it. */
  title: string,
  anchor: string,
  context: string,
});
export type Want = Infer<typeof Want>;

/** A want, less the fields that it has no use for. */
export type Wish = Pick<Want, 'url' | 'origin'> & Partial<Want>;

/** Above any link's priority. */
export const SEED_PRIORITY = 100;

export function wantOf(wish: Wish): Want {
  const { url, origin, purpose = 'page', from = '', depth = 0, hops = 0, distance = 0, worth = 0 } = wish;
  return {
    url,
    purpose,
    origin,
    from,
    depth,
    hops,
    distance,
    worth,
    title: wish.title ?? '',
    anchor: wish.anchor ?? '',
    context: wish.context ?? '',
  };
}

export const seedWant = (url: string): Want => wantOf({ url, origin: 'seed', worth: SEED_PRIORITY });
