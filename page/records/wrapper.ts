/** A site's wrapper: the rules by which its pages are read, in the form in which they are stored and people edit them. */
import { hash } from 'node:crypto';
import { load } from 'cheerio/slim';
import { z } from 'zod';
import { DowserError, messageOf, UsageError } from '../../schemas/errors.js';
import type { Marks } from '../../schemas/records.js';
import { readPattern } from './pattern.js';

export const WRAPPER_VERSION = 1;

const checkedBy =
  <T>(check: (value: T) => unknown) =>
  (value: T, context: z.RefinementCtx): void => {
    try {
      check(value);
    } catch (error) {
      context.addIssue({ code: 'custom', message: messageOf(error) });
    }
  };

/** A field's selector may end in `@name`, to take that attribute in place of the text. */
export function splitSelector(field: string): [selector: string, attribute: string | undefined] {
  const [, selector, attribute] = /^(.*?)(?:@([\w:-]+))?$/s.exec(field.trim())!;
  return [selector.trim(), attribute];
}

const compile = (selector: string): unknown => load('<p>').root().find(selector);
const Selector = z.string().trim().min(1).superRefine(checkedBy(compile));
const FieldSelector = z
  .string()
  .trim()
  .min(1)
  .superRefine(checkedBy((field: string) => compile(splitSelector(field)[0])));

const name = z.string().min(1);

const learned = {
  /** Fields that are left out. */
  dropped: z.array(z.string()).default([]),
  /** The paths of regions that are passed over. */
  rejected: z.array(z.string()).default([]),
  /** A digest of the filter that chose `dropped` and `rejected`. */
  filter: z.string().optional(),
  pattern: z.array(z.string()).min(1).superRefine(checkedBy(readPattern)),
  /** A digest of the rest, as it was learned. A rule that does not match it is a person's, and is never replaced. */
  checksum: z.string().optional(),
};

const ListRule = z.strictObject({
  kind: z.literal('list'),
  name,
  path: z.string().regex(/^body( > \S+)*$/, 'should look like "body > div.main > ul"'),
  opener: z.string(),
  ...learned,
});
export type ListRule = z.infer<typeof ListRule>;

const DetailRule = z.strictObject({ kind: z.literal('detail'), name, pages: z.number().default(0), ...learned });
export type DetailRule = z.infer<typeof DetailRule>;

/** Regions that a person has marked by CSS selectors. */
const MarkedRule = z.strictObject({
  kind: z.literal('marked'),
  name: name.default('marked'),
  /** Only for addresses that hold this. */
  urls: z.string().optional(),
  ignore: Selector.optional(),
  within: Selector.optional(),
  records: Selector.optional(),
  fields: z.record(z.string(), FieldSelector).optional(),
});
export type MarkedRule = z.infer<typeof MarkedRule>;

export type LearnedRule = ListRule | DetailRule;
export type Rule = LearnedRule | MarkedRule;

const Wrapper = z.strictObject({
  version: z
    .literal(WRAPPER_VERSION, `should be ${WRAPPER_VERSION}; a higher one needs a newer Dowser`)
    .default(WRAPPER_VERSION),
  /** A host, `files` for pages with no address, or `*` for all. */
  site: z.string().trim().min(1).default('*'),
  rules: z.array(z.discriminatedUnion('kind', [ListRule, DetailRule, MarkedRule])),
});
export type Wrapper = z.infer<typeof Wrapper>;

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

/** For selectors that are given as options. */
export function checkMarks(marks: Marks): Marks {
  const issue = MarkedRule.safeParse({ kind: 'marked', ...marks }).error?.issues[0];
  if (issue)
    throw new UsageError(`The selector for ${z.core.toDotPath(issue.path)} is not valid CSS: ${issue.message.trim()}.`);
  return marks;
}

function checkWrapper(value: unknown, source: string): Wrapper {
  const { data, error } = Wrapper.safeParse(value);
  if (data) return data;
  const [{ path, message }] = error.issues;
  throw new DowserError(`${source} is no valid wrapper: ${z.core.toDotPath(path) || 'the whole'}: ${message}.`);
}

/** `source` names it in messages. */
export function parseWrapper(text: string, source: string): Wrapper {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw new DowserError(`${source} is not JSON: ${messageOf(error)}.`);
  }
  return checkWrapper(value, source);
}

export const writeWrapper = (site: string, rules: readonly Rule[]): string =>
  `${JSON.stringify({ version: WRAPPER_VERSION, site, rules }, null, 2)}\n`;
