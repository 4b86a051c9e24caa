/** The declarations in an entity file: checked, and filled in from the vocabulary. */
import type { z } from 'zod';
import { labelOf, schemasOf, usageOf } from '../../page/entities/vocabulary.js';
import { plainOf } from '../../page/entities/fold.js';
import { readValue } from '../../page/entities/values.js';
import type { ValueKind } from '../../schemas/entities.js';
import { IDENTIFIER_FORMATS, type AttributeType, type EntityType } from '../../schemas/entity-types.js';
import { DowserError } from '../../schemas/errors.js';
import { didYouMean } from '../../schemas/suggest.js';
import type { Document } from '../input/document.js';
import { Declarations, type Attribute } from './shape.js';

const MAX_ATTRIBUTES = 50;
/** A key's rank is one digit. */
const MAX_KEYS = 10;

type Refuse = (problem: string) => never;

function attributeOf(name: string, given: z.infer<typeof Attribute>, refuse: Refuse): AttributeType {
  const format = IDENTIFIER_FORMATS.find((one) => one === given.type);
  const kind = format ? 'identifier' : (given.type as ValueKind);
  for (const [field, owner] of [
    ['unit', 'number'],
    ['currency', 'money'],
    ['order', 'date'],
  ] as const) {
    if (given[field] && kind !== owner) refuse(`"${field}" is for the type ${owner}, and this is ${given.type}`);
  }
  const currency =
    given.currency &&
    (/^[a-z]{3}$/i.test(given.currency) && !/rmb/i.test(given.currency)
      ? given.currency.toUpperCase()
      : readValue({ kind }, `1 ${given.currency}`)?.unit ||
        refuse(`"${given.currency}" is no currency. Use a code such as USD`));
  const usage = (format && usageOf(format)) || usageOf(name);
  const labels = [...given.labels, labelOf(name), ...(usage?.labels ?? [])].map((label) =>
    plainOf(label).replace(/\s+/g, ' ').replace(/ ?:$/, ''),
  );
  return {
    name,
    kind,
    format,
    unit: given.unit || currency,
    order: given.order,
    many: given.many ?? false,
    required: given.required ?? false,
    heading: given.heading ?? (kind === 'text' && usage?.heading === true),
    local: given.local ?? usage?.local ?? false,
    common: usage?.common ?? false,
    labels: [...new Set(labels)].filter(Boolean),
    unless: [
      ...given.unless.map(plainOf),
      ...(usage?.unless ?? []).filter((word) => !labels.some((label) => label.split(' ').includes(word))),
    ],
    properties: [
      ...new Set([...given.properties, ...(usage?.properties ?? []), name.replaceAll('_', ''), `citation_${name}`]),
    ],
    patterns: given.patterns,
    selectors: given.selectors,
  };
}

export function noAttribute(typed: string, attributes: readonly AttributeType[]): string {
  const names = attributes.map(({ name }) => name);
  return `"${typed}" is none of the attributes: ${names.join(', ')}.${didYouMean(typed, names)}`;
}

/** `isbn or title + author`. A list names the parts of one key. */
function keysOf(key: readonly string[], attributes: readonly AttributeType[], refuse: Refuse): string[][] {
  const identifiers = attributes.filter(({ kind }) => kind === 'identifier');
  const usual = [...identifiers, ...attributes.filter(({ heading }) => heading).slice(0, 1)].map(({ name }) => [name]);
  const keys =
    key.length === 0
      ? usual
      : key
          .join('+')
          .split(/\s+or\s+|\s*[|或]\s*/i)
          .map((one) => one.split(/\s*[+,，]\s*|\s+and\s+/i));
  const stray = keys.flat().find((part) => !attributes.some(({ name }) => name === part));
  if (stray !== undefined) refuse(noAttribute(stray, attributes));
  if (keys.length === 0)
    refuse('Say which attributes tell one entity from another, as in "key: isbn or title + author"');
  return keys.length > MAX_KEYS ? refuse(`There may be at most ${MAX_KEYS} keys`) : keys;
}

export const placeIn = ({ placeOf }: Document, path: readonly PropertyKey[]): string =>
  path.length > 0 ? `${placeOf(path)}, at ${path.join('.')}` : placeOf(path);

/** The types, each with its `known` as it was written. */
export function declaredTypes(document: Document): (Omit<EntityType, 'known'> & { known: unknown })[] {
  const refuseAt =
    (...path: PropertyKey[]): Refuse =>
    (problem) => {
      throw new DowserError(`${placeIn(document, path)}: ${problem.replace(/[^.?]$/, '$&.')}`);
    };
  const { data, error } = Declarations.safeParse(document.value);
  const issue = error?.issues.find(({ code }) => code === 'unrecognized_keys') ?? error?.issues[0];
  if (issue?.code === 'unrecognized_keys') refuseAt(...issue.path, issue.keys[0])(issue.message);
  if (!data) return refuseAt(...issue!.path)(issue!.message);
  return Object.entries(data.types).map(([name, { attributes: given, key, schemas, known }]) => {
    const all = Object.entries(given).map(([attribute, one]) =>
      attributeOf(attribute, one, refuseAt('types', name, 'attributes', attribute)),
    );
    if (all.length > MAX_ATTRIBUTES) refuseAt('types', name)(`A type may have at most ${MAX_ATTRIBUTES} attributes`);
    const keys = keysOf(key, all, refuseAt('types', name, 'key'));
    // Failing a name or title, text that is a key by itself is what the entity is called.
    const isSoleKey = (one: AttributeType): boolean =>
      one.kind === 'text' && given[one.name].heading !== false && keys.some((parts) => parts.join() === one.name);
    const heading = all.find((one) => given[one.name].heading) ?? all.find((one) => one.heading) ?? all.find(isSoleKey);
    const attributes = all.map((one) => ({ ...one, heading: one === heading }));
    return { name, schemas: [...schemas, ...schemasOf(name)], attributes, keys, known };
  });
}
