/** What the small models that read forms and paging links have in common. */
import { createRequire } from 'node:module';
import type { Weights } from '../../learn/logistic.js';

/** Patterns that each stand for one idea in many languages, so that a model learns the idea and not its English. */
export type Lexicon = Readonly<Record<string, RegExp>>;

const READ_LENGTH = 300;

/** The words of prose or of identifiers: `pageNav_next2` gives page, nav, next and 0. */
const tokensOf = (text: string): string[] =>
  text
    .slice(0, READ_LENGTH)
    .replace(/(?<=[a-z])(?=[A-Z])/g, ' ')
    .toLowerCase()
    .replace(/\d+/g, ' 0 ')
    .match(/[\p{L}0]+/gu) ?? [];

/** Adds `place:WORD` for each word of a text, and `place=IDEA` for each idea in it. */
export function addCues(features: Set<string>, place: string, text: string, lexicon: Lexicon): void {
  if (!text) return;
  for (const token of tokensOf(text)) features.add(`${place}:${token}`);
  const lower = text.slice(0, READ_LENGTH).toLowerCase();
  for (const idea in lexicon) if (lexicon[idea].test(lower)) features.add(`${place}=${idea}`).add(`any=${idea}`);
}

export const isWordFeature = (feature: string): boolean => /^\w+:/.test(feature);

const shipped: Record<string, Weights | undefined> = {};

/** A model in `assets/`, which `bench/reach/` trains. To resolve its name again would take longer than to apply it. */
export const shippedWeights = (name: string): Weights =>
  (shipped[name] ??= createRequire(import.meta.url)(`#assets/${name}.json`) as Weights);
