import { double, map, oneOf, record, string, type Infer } from './avro.js';
import { NON_DOCUMENTS } from './page.js';

/** What a model made of a page, or why it is no document. */
export const VERDICTS = ['relevant', 'off-topic', 'other-language', ...NON_DOCUMENTS] as const;
export type Verdict = (typeof VERDICTS)[number];

/** `relevance` is the sum of the probabilities of the topic's labels. A person's label overrules all but `probabilities`. */
export const Judgement = record('Judgement', {
  label: string,
  probabilities: map(double),
  relevance: double,
  verdict: oneOf(VERDICTS),
});
export type Judgement = Infer<typeof Judgement>;
