import { remembered } from '../../schemas/remembered.js';

/** How a page's writers spell numbers and dates, where the spelling itself does not tell. */
export interface Locale {
  /** A country's code in lower case, or empty. */
  readonly region: string;
  readonly decimalComma: boolean;
  readonly order?: 'dmy' | 'mdy';
}

export const NO_LOCALE: Locale = { region: '', decimalComma: false };

const localeNamed = remembered((tag: string): Locale => {
  const [, region = ''] = tag.split('-');
  const parts = new Intl.DateTimeFormat(tag).formatToParts(0).map(({ type }) => type);
  const order = region === '' || parts[0] === 'year' ? undefined : parts[0] === 'day' ? 'dmy' : 'mdy';
  return { region, decimalComma: new Intl.NumberFormat(tag).format(0.5).includes(','), order };
});

/** From the `lang` attribute and the country of the host. English alone says nothing of a date's order. */
export function localeOf(lang: string, host: string): Locale {
  const [, language = 'en', stated] = /^([a-z]{2})\b(?:[-_]([a-z]{2})\b)?/.exec(lang.toLowerCase()) ?? [];
  const country = /\.(?!io|co|tv|me|ai|cc)([a-z]{2})$/.exec(host)?.[1].replace('uk', 'gb');
  const spoken = language === 'en' ? undefined : new Intl.Locale(language).maximize().region?.toLowerCase();
  const region = country ?? stated ?? spoken ?? '';
  return localeNamed(region ? `${language}-${region}` : language);
}
