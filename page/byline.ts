/** A page's headline, author and date: from what it declares, or else from the lines beside its headline. */
import { decodeHTML } from 'entities/decode';
import { Mark } from '../kernels/assembly/markup/shared.js';
import type { Page } from '../schemas/page.js';
import { dateIn } from './dates.js';
import type { Head } from './head.js';
import { Surroundings } from './main-text/surroundings.js';
import { MAX_TITLE_LENGTH, tidy } from './values.js';

// prettier-ignore
const DATE_FIELDS = [
  'article:published_time', 'citation_publication_date', 'citation_date', 'dcterms.issued', 'dc.date.issued', 'pubdate',
  'publishdate', 'publish-date', 'publish_date', 'parsely-pub-date', 'og:published_time', 'og:release_date',
  'dcterms.created', 'dc.date.created', 'dc.date', 'dcterms.date', 'date',
];
const AUTHOR_FIELDS = ['author', 'article:author', 'parsely-author', 'byl', 'og:article:author'];

const LONGEST_NAME = 100;

const BY =
  /^(?:(?:written|posted|published|story|text|geschrieben|veröffentlicht) )?(?:by|von|par|por|author|autor(?:in)?)\b:? ?/i;
const SIGNED =
  /(?:^|[|·•] |(?:osted|ublished|ritten|\d{4},?) )(?:[Bb]y|[Vv]on|Author:|Autor:) ((?:\p{Lu}[\p{L}.'’-]* ?(?:and |und |& )?){2,6})|(?:作者 ?[:：|/]|撰文 ?[:：|/]|(?<!\p{L})文 ?[/|／]|[记記]者[ :：]) ?(?!来源|來源)([\p{L}·]{2,12}(?:[、,，][\p{L}·]{2,4})*)/u;
/** `SIGNED` cannot match without one of these, and takes far longer to say so. */
const MAY_BE_SIGNED = /[Bb]y |[Vv]on |or: |[文者]/;
const AFTER_NAME =
  / ?[|·•(（@].*| [-–—/] .*|,? (?:on|am|in|at|published|updated|posted)\b.*|[ ,]*(?:\d{1,4}[-./年 ]|来源|來源).*|[\s,:;]+$/i;

function nameIn(text: unknown): string {
  if (typeof text !== 'string' || text.length > 3 * LONGEST_NAME || /^\s*(https?:|www\.|\/)/.test(text)) return '';
  const name = tidy(text)
    .replace(BY, '')
    .replace(/^(作者|(本报)?记者) ?[:：]? ?/, '')
    .replace(AFTER_NAME, '');
  return name.length <= LONGEST_NAME && /\p{L}{2}/u.test(name) ? name : '';
}

const signerOf = (line: string): string =>
  MAY_BE_SIGNED.test(line) ? nameIn(SIGNED.exec(line)?.slice(1).find(Boolean)) : '';

const joined = (names: readonly unknown[]): string =>
  names.length === 0 ? '' : [...new Set(names.map(nameIn))].filter(Boolean).join('; ').slice(0, MAX_TITLE_LENGTH);

function firstOf<T>(items: readonly T[], read: (item: T) => string): string {
  for (let at = 0; at < items.length; at++) {
    const found = read(items[at]);
    if (found) return found;
  }
  return '';
}

/** The longest of a title's parts. Chinese sites set no spaces around the sign between them. */
const withoutSiteName = (title: string): string =>
  title
    .split(/ [-|–—·»] |(?<=\p{Script=Han})[-_|]|[-_|](?=\p{Script=Han})/u)
    .reduce((a, b) => (b.length > a.length ? b : a));

type Thing = Partial<Record<'@graph' | '@id' | 'author' | 'datePublished' | 'name', unknown>>;

const thingsIn = (value: unknown): Thing[] => [value].flat().filter((thing): thing is Thing => Boolean(thing));

/** The things that JSON-LD describes at its top level. The reviews and comments within them are by others. */
function thingsOf(scripts: readonly string[]): Thing[] {
  return scripts.flatMap((script) => {
    try {
      return thingsIn(JSON.parse(script)).flatMap((thing) => [thing, ...thingsIn(thing['@graph'])]);
    } catch {
      return [];
    }
  });
}

function authorAmong(things: readonly Thing[]): string {
  if (things.length === 0) return '';
  const named = new Map(things.map((thing) => [thing['@id'] ?? thing, thing.name]));
  return firstOf(things, ({ author }) => {
    const names = thingsIn(author).map((one) =>
      typeof one === 'string' ? one : (one.name ?? named.get(one['@id'] ?? one)),
    );
    return joined(names.map((name) => typeof name === 'string' && decodeHTML(name)));
  });
}

/** The page must be the one last read, and its main text chosen. */
export function bylineOf(
  text: string,
  head: Head,
  url: string,
  title: string,
): Pick<Page, 'headline' | 'author' | 'date'> {
  const { meta } = head;
  const near = new Surroundings(text);
  const things = thingsOf(head.linkedData);
  const declared = meta.get('citation_title') || meta.get('og:title');
  return {
    headline: (near.headline || withoutSiteName(declared || title)).slice(0, MAX_TITLE_LENGTH),
    author:
      joined(head.creators) ||
      authorAmong(things) ||
      firstOf(near.marked(Mark.Author), (lines) => firstOf(lines.split('\n'), nameIn)) ||
      firstOf(near.lines, signerOf) ||
      firstOf(AUTHOR_FIELDS, (field) => (meta.get(field) === meta.get('og:site_name') ? '' : nameIn(meta.get(field)))),
    date:
      firstOf(things, ({ datePublished }) => (typeof datePublished === 'string' ? dateIn(datePublished) : '')) ||
      dateIn(head.published) ||
      firstOf(DATE_FIELDS, (field) => dateIn(meta.get(field))) ||
      dateIn(/\/\d{4}[-/]\d\d[-/]\d\d(?!\d)/.exec(url)?.[0]) ||
      firstOf(
        near.nearestFirst(head.times, ({ at }) => at),
        ({ datetime }) => dateIn(datetime),
      ) ||
      firstOf(near.lines, dateIn) ||
      firstOf(near.marked(Mark.Date), dateIn),
  };
}
