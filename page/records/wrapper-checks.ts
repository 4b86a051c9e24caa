/** Checks the wrappers and selectors that people write. */
import { load } from 'cheerio/slim';
import { z } from 'zod';
import { DowserError, messageOf, UsageError } from '../../schemas/errors.js';
import type { Marks } from '../../schemas/records.js';
import { readPattern } from './pattern.js';
import { EVERY_SITE, splitSelector, WRAPPER_VERSION, type Wrapper } from './wrapper.js';

const checkedBy =
  <T>(check: (value: T) => unknown) =>
  (value: T, context: z.RefinementCtx): void => {
    try {
      check(value);
    } catch (error) {
      context.addIssue({ code: 'custom', message: messageOf(error) });
    }
  };

const compile = (selector: string): unknown => load('<p>').root().find(selector);
const Selector = z.string().trim().min(1).superRefine(checkedBy(compile));
const FieldSelector = z
  .string()
  .trim()
  .min(1)
  .superRefine(checkedBy((field: string) => compile(splitSelector(field)[0])));

const name = z.string().min(1);

const learned = {
  dropped: z.array(z.string()).default([]),
  rejected: z.array(z.string()).default([]),
  filter: z.string().optional(),
  pattern: z.array(z.string()).min(1).superRefine(checkedBy(readPattern)),
  checksum: z.string().optional(),
};

const ListRule = z.strictObject({
  kind: z.literal('list'),
  name,
  path: z.string().regex(/^body( > \S+)*$/, 'should look like "body > div.main > ul"'),
  opener: z.string(),
  ...learned,
});

const DetailRule = z.strictObject({ kind: z.literal('detail'), name, pages: z.number().default(0), ...learned });

const MarkedRule = z.strictObject({
  kind: z.literal('marked'),
  name: name.default('marked'),
  urls: z.string().optional(),
  ignore: Selector.optional(),
  within: Selector.optional(),
  records: Selector.optional(),
  fields: z.record(z.string(), FieldSelector).optional(),
});

const WrapperFile = z.strictObject({
  version: z
    .literal(WRAPPER_VERSION, `should be ${WRAPPER_VERSION}; a higher one needs a newer Dowser`)
    .default(WRAPPER_VERSION),
  site: z.string().trim().min(1).default(EVERY_SITE),
  rules: z.array(z.discriminatedUnion('kind', [ListRule, DetailRule, MarkedRule])),
});

/** For selectors that are given as options. */
export function checkMarks(marks: Marks): Marks {
  const issue = MarkedRule.safeParse({ kind: 'marked', ...marks }).error?.issues[0];
  if (issue)
    throw new UsageError(`The selector for ${z.core.toDotPath(issue.path)} is not valid CSS: ${issue.message.trim()}.`);
  return marks;
}

function checkWrapper(value: unknown, source: string): Wrapper {
  const { data, error } = WrapperFile.safeParse(value);
  if (data) return data;
  const [{ path, message }] = error.issues;
  throw new DowserError(`${source} is no valid wrapper: ${z.core.toDotPath(path) || 'the whole'}: ${message}.`);
}

/** `source` names it in messages. `parse` may be more lenient than the standard. */
export function parseWrapper(text: string, source: string, parse: (json: string) => unknown = JSON.parse): Wrapper {
  let value: unknown;
  try {
    value = parse(text);
  } catch (error) {
    throw new DowserError(`${source} is not JSON: ${messageOf(error)}.`);
  }
  return checkWrapper(value, source);
}
