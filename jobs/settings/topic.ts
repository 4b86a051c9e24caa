/** From the way a user gives a topic to a model and its focus. */
import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { focusOn } from '../../learn/judge.js';
import { UsageError } from '../../schemas/errors.js';
import type { Focus } from '../../schemas/focus.js';
import type { ExtractSettings } from '../../schemas/records.js';
import { importClassifier, isClassifierModule } from '../../store/classifier-module.js';
import type { AddedStage } from '../../store/folder.js';
import { encodeModel, readCoverage } from '../../store/model-file.js';
import { trusted } from '../../store/user-module.js';

export interface TopicOptions {
  /** The subject in words: one description a language. */
  readonly about?: string | readonly string[];
  /** A model's file, or a module whose default export is a `Classifier`. */
  readonly model?: string;
  /** The labels that count as relevant. Without them, all but `other` do. */
  readonly topic?: string | readonly string[];
  /** The least relevance of a relevant page: 0.5 unless given. At 0 every page is relevant. */
  readonly minRelevance?: number;
}

export interface Topic {
  /** A model file's content, or the absolute path of a user's classifier, which cannot be copied without its imports. */
  readonly model: Buffer | string;
  readonly description: string;
  readonly focus: Focus;
  readonly extract?: ExtractSettings;
  readonly stages?: readonly AddedStage[];
  readonly fingerprint: string;
}

export const labelsOf = async (model: string): Promise<readonly string[]> =>
  (await (isClassifierModule(model) ? importClassifier(trusted(model)) : readCoverage(model))).labels;

async function modelOf(
  about: readonly string[],
  path: string | undefined,
): Promise<[Topic['model'], readonly string[], string]> {
  if (path) {
    const labels = await labelsOf(path);
    return [isClassifierModule(path) ? trusted(path) : await readFile(path), labels, `--model ${path}`];
  }
  const parameters = (await import('../../learn/about.js')).describeTopic(about);
  return [encodeModel(parameters), parameters.labels, about.map((text) => `--about ${JSON.stringify(text)}`).join(' ')];
}

/** Nothing, if the options name no topic at all. */
export async function settleTopic({
  about = [],
  model: path,
  topic = [],
  minRelevance,
}: TopicOptions): Promise<Topic | undefined> {
  const [descriptions, topics] = [[about].flat(), [topic].flat()];
  if (descriptions.length > 0 && path) throw new UsageError('Give either --about or --model, not both.');
  if (descriptions.length === 0 && !path) {
    if (topics.length > 0 || minRelevance !== undefined)
      throw new UsageError('--topic and --min-relevance need --model or --about.');
    return undefined;
  }
  const [model, labels, description] = await modelOf(descriptions, path);
  const focus = focusOn(labels, topics, minRelevance);
  const fingerprint = createHash('sha256').update(JSON.stringify(focus)).update(model);
  if (typeof model === 'string') fingerprint.update(await readFile(model));
  return { model, description, focus, fingerprint: fingerprint.digest('hex') };
}

export const noTopic = (): UsageError =>
  new UsageError('Say what to look for, with --about "some words" or --model FILE.');
