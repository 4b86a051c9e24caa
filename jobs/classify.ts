import { resolve } from 'node:path';
import type { Evidence } from '../learn/explain.js';
import { DEFAULT_MIN_RELEVANCE } from '../learn/judge.js';
import type { Device } from '../learn/model.js';
import { UsageError } from '../schemas/errors.js';
import type { Judgement } from '../schemas/topics.js';
import { isClassifierModule } from '../store/classifier-module.js';
import { trusted } from '../store/user-module.js';
import { classifying, slice } from '../topology.js';
import { eachInput, type InputOptions, type InputResult } from './input/each-input.js';

export interface ClassifyOptions extends InputOptions {
  /** A model's file, or a module whose default export is a `Classifier`. */
  readonly model: string;
  readonly device?: Device;
  /** Also give the words that decided each page. */
  readonly explain?: boolean;
}

export interface ClassifiedPage extends Pick<Judgement, 'label' | 'probabilities'> {
  readonly language: string;
  /** Set where the model does not cover the page's language, so that its label means little. */
  readonly outcome?: 'other-language';
  readonly evidence?: readonly Evidence[];
}

/** Labels pages with a model. */
export function classify(options: ClassifyOptions): AsyncGenerator<InputResult<ClassifiedPage>> {
  const { model, device = 'auto', explain } = options;
  if (explain && isClassifierModule(model))
    throw new UsageError('Only a model from "dowser train" can explain itself.');
  const flow = slice(classifying, {
    model: isClassifierModule(model) ? trusted(model) : resolve(model),
    device,
    explain,
    focus: { labels: [], minRelevance: DEFAULT_MIN_RELEVANCE },
  });
  return eachInput(options, flow, ({ page: { language }, judgement: { label, probabilities, verdict }, evidence }) => ({
    label,
    probabilities,
    language,
    ...(verdict === 'other-language' && { outcome: verdict }),
    ...(evidence && { evidence }),
  }));
}
