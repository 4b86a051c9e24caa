import { firstValueFrom, of } from 'rxjs';
import { seededRandom } from '../../learn/random.js';
import { pageWith } from '../../schemas/page.js';
import { summarize } from '../../stages/summarize.js';
import { visitOf } from './visits.js';

/** A name is a path on a.test, or a host and a path. */
export const urlOf = (name) => (name.includes('/') ? `http://${name}` : `http://a.test/${name}`);
export const nameOf = ({ url }) => url.replace(/^http:\/\/(a\.test\/)?/, '');

/** A page as the index takes it. What is not listed here is a field of the page. */
export async function documentOf(name, title, text, options = {}) {
  const { verdict = 'relevant', label = 'birds', at = 1_700_000_000_000, position = 0, ...rest } = options;
  const { concepts = [], mentions, records, hash = `${title} ${text}`.slice(0, 200), wholePages, ...fields } = rest;
  const classified = {
    visit: visitOf(urlOf(name), { fetchedAt: at, position }),
    contentHash: hash,
    page: pageWith({ url: urlOf(name), title, text, language: 'en', ...fields }),
    judgement: { label, probabilities: { [label]: 0.75 }, relevance: 0.75, verdict },
    concepts: Float32Array.from(concepts),
    mentions,
    records,
  };
  return (await firstValueFrom(of([classified]).pipe(summarize({ wholePages }))))[0];
}

export const outcomeOf = (name, reason, detail, at = 1_700_000_000_000) => ({
  visit: visitOf(urlOf(name), { fetchedAt: at }),
  reason,
  detail,
});

/** Made-up words. Texts of two seeds have next to none in common. */
export function prose(seed, length = 200) {
  const random = seededRandom(seed);
  const letter = () => 'bcdfghjklmnpqrtvwxz'[Math.floor(random() * 19)];
  return Array.from({ length }, () => Array.from({ length: 5 }, letter).join('')).join(' ');
}

const KINDS = { isbn: 'identifier', pages: 'number', published: 'date', price: 'money' };

/** What a page says of a book. A value is its text, or its text and normal form and unit. */
export function bookOf(values, confidence = 0.9) {
  const keys = [values.isbn && `0book ${values.isbn}`, values.title && `1book ${values.title}`].filter(Boolean);
  return {
    type: 'book',
    keys,
    values: Object.entries(values).map(([attribute, value]) => {
      const kind = KINDS[attribute] ?? 'text';
      const [text, normal = kind === 'text' ? text.toLowerCase() : text, unit = ''] = [value].flat();
      return { attribute, kind, many: false, text, normal, unit, confidence, method: 'crf' };
    }),
  };
}
