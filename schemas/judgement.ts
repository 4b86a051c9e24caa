import { double, map, oneOf, record, string, type Infer } from './avro.js';

/** What a model made of a page. */
export const VERDICTS = ['relevant', 'off-topic', 'other-language'] as const;
export type Verdict = (typeof VERDICTS)[number];

/** `relevance` is the sum of the probabilities of the topic's labels. */
export const Judgement = record('Judgement', {
  label: string,
  probabilities: map(double),
  relevance: double,
  verdict: oneOf(VERDICTS),
});
export type Judgement = Infer<typeof Judgement>;
