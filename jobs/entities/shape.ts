/** What an entity file may hold. */
import { load } from 'cheerio';
import { z } from 'zod';
import { VALUE_KINDS } from '../../schemas/entities.js';
import { IDENTIFIER_FORMATS } from '../../schemas/entity-types.js';
import { messageOf } from '../../schemas/errors.js';
import { bareName, didYouMean } from '../../schemas/suggest.js';
import { isMapping } from '../input/json.js';
import { SWITCH } from '../settings/kinds.js';

const TYPES = [...VALUE_KINDS, ...IDENTIFIER_FORMATS] as const;

const noneOf = (fault: string, typed: string, names: readonly string[]): string =>
  `${fault}. Use ${names.join(', ')}.${didYouMean(typed, names)}`;

/** Its keys may be in any case. */
const fields = <Shape extends z.ZodRawShape>(shape: Shape): z.ZodType<z.output<z.ZodObject<Shape>>> => {
  const names = Object.keys(shape);
  const error: z.core.$ZodErrorMap = (issue) =>
    issue.code === 'unrecognized_keys'
      ? noneOf(`"${issue.keys[0]}" means nothing here`, issue.keys[0], names)
      : `Expected a mapping with ${names.join(', ')}`;
  const inLowerCase = (value: unknown): unknown =>
    isMapping(value) ? Object.fromEntries(Object.entries(value).map(([key, one]) => [key.toLowerCase(), one])) : value;
  return z.preprocess(inLowerCase, z.strictObject(shape, { error }));
};

const named = <Value extends z.ZodType>(value: Value, what: string): z.ZodRecord<z.ZodString, Value> =>
  z
    .record(z.string().regex(/^\p{L}[\p{L}\p{N}_]*$/u), value, {
      error: ({ code }) =>
        code === 'invalid_key'
          ? 'A name is letters, digits and _, and starts with a letter'
          : `Expected ${what}, each under its name`,
    })
    .refine((all) => Object.keys(all).length > 0, `Expected ${what}, and found none`);

const tried = (attempt: (text: string) => unknown): z.ZodString =>
  z.string().superRefine((text, context) => {
    try {
      attempt(text);
    } catch (error) {
      context.addIssue(`"${text}" cannot be used: ${messageOf(error)}`);
    }
  });

const several = (text: z.ZodString = z.string()): z.ZodType<string[]> =>
  z.preprocess((value) => [value ?? []].flat(), z.array(text.trim().min(1, 'It is empty')));
const flag = z.preprocess(
  (value) => (typeof value === 'string' ? (SWITCH.read(value) ?? value) : value),
  z.boolean('Expected true or false').nullish(),
);
const lower = z.string('Expected a word').overwrite((word) => bareName(word).replace(/[.。]$/, ''));

export const Attribute = z.preprocess(
  (value) => (typeof value === 'string' || value === null ? { type: value || undefined } : value),
  fields({
    type: lower
      .pipe(z.enum(TYPES, { error: ({ input }) => noneOf(`"${String(input)}" is no type`, String(input), TYPES) }))
      .default('text'),
    unit: z.string().trim().optional(),
    currency: z.string().trim().optional(),
    order: lower.pipe(z.enum(['dmy', 'mdy'], 'Expected dmy or mdy')).optional(),
    many: flag,
    required: flag,
    heading: flag,
    local: flag,
    labels: several(),
    unless: several(),
    properties: several(),
    patterns: several(tried((pattern) => new RegExp(pattern))),
    selectors: several(tried((selector) => load('<p>')(selector))),
  }),
);

export const Declarations = fields({
  version: z.literal([1, '1', '1.0'], 'This Dowser reads entity files of version 1').optional(),
  types: named(
    fields({
      attributes: named(Attribute, 'attributes'),
      key: several(),
      schemas: several(),
      known: z.unknown().optional(),
    }),
    'types',
  ),
});
