/** A site's wrapper: the rules by which its pages are read, in the form in which they are stored and people edit them. */
import { hash } from 'node:crypto';

export const WRAPPER_VERSION = 1;

interface Learned {
  name: string;
  /** Fields that are left out. */
  dropped: string[];
  /** The paths of regions that are passed over. */
  rejected: string[];
  /** A digest of the filter that chose `dropped` and `rejected`. */
  filter?: string;
  pattern: string[];
  /** A digest of the rest, as it was learned. A rule that does not match it is a person's, and is never replaced. */
  checksum?: string;
}

export interface ListRule extends Learned {
  kind: 'list';
  path: string;
  opener: string;
}

export interface DetailRule extends Learned {
  kind: 'detail';
  /** How many it was learned from. */
  pages: number;
}

/** Regions that a person has marked by CSS selectors. */
export interface MarkedRule {
  kind: 'marked';
  name: string;
  /** Only for addresses that hold this. */
  urls?: string;
  ignore?: string;
  within?: string;
  records?: string;
  fields?: Record<string, string>;
}

export type LearnedRule = ListRule | DetailRule;
export type Rule = LearnedRule | MarkedRule;

export interface Wrapper {
  version: typeof WRAPPER_VERSION;
  /** A host, `files` for pages with no address, or `*` for all. */
  site: string;
  rules: Rule[];
}

/** A field's selector may end in `@name`, to take that attribute in place of the text. */
export function splitSelector(field: string): [selector: string, attribute: string | undefined] {
  const [, selector, attribute] = /^(.*?)(?:@([\w:-]+))?$/s.exec(field.trim())!;
  return [selector.trim(), attribute];
}

export const EVERY_SITE = '*';

export function siteOf(url: string): string {
  return (URL.canParse(url) && new URL(url).host.replace(/^www\./, '')) || 'files';
}

export const digestOf = (value: unknown): string => hash('sha256', JSON.stringify(value)).slice(0, 12);

const checksumOf = (rule: LearnedRule): string =>
  digestOf(
    Object.entries(rule)
      .filter(([key, value]) => key !== 'checksum' && value !== undefined)
      .sort(([a], [b]) => (a < b ? -1 : 1)),
  );

/** With the checksum of a rule that no person has changed. */
export function sealed<R extends LearnedRule>(rule: R): R {
  const { pattern, ...rest } = rule;
  return { ...rest, pattern, checksum: checksumOf(rule) } as R;
}

export const isCorrected = (rule: Rule): boolean => rule.kind === 'marked' || rule.checksum !== checksumOf(rule);

export const writeWrapper = (site: string, rules: readonly Rule[]): string =>
  `${JSON.stringify({ version: WRAPPER_VERSION, site, rules }, null, 2)}\n`;
