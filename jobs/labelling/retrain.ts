/** The models that were trained on a crawl's own labels. They are kept in its folder, each beside its evaluation. */
import { existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Evaluation } from '../../learn/evaluation/evaluate.js';
import { DowserError } from '../../schemas/errors.js';
import { replaceFile } from '../../store/durable.js';
import { Labels } from '../../store/labels.js';
import { withControls } from '../folder/open-controls.js';

export interface OwnModel {
  readonly id: number;
  /** ISO 8601, in UTC. */
  readonly trainedAt: string;
  readonly labels: readonly string[];
  /** How many pages a person had labelled. */
  readonly labelled: number;
  /** On labelled pages that were held out. Null if there were too few. */
  readonly evaluation: Pick<Evaluation, 'accuracy' | 'macroF1' | 'classes'> | null;
}

const VERSION = 1;
const folderIn = (dir: string): string => join(dir, 'models');

export const ownModelPath = (dir: string, id: number): string => join(folderIn(dir), `${id}.dowser`);

/** The newest first. */
export function ownModels(dir: string): OwnModel[] {
  const names = existsSync(folderIn(dir)) ? readdirSync(folderIn(dir)).filter((name) => /^\d+\.json$/.test(name)) : [];
  return names
    .map((name) => JSON.parse(readFileSync(join(folderIn(dir), name), 'utf8')) as OwnModel)
    .sort((a, b) => b.id - a.id);
}

export async function retrain({
  dir,
  onProgress,
}: {
  readonly dir: string;
  readonly onProgress?: (share: number) => void;
}): Promise<OwnModel> {
  const [{ train }, { evaluate }] = await Promise.all([import('../train.js'), import('../evaluate.js')]);
  const labelled = await withControls(dir, ({ shelf }) => Promise.resolve(new Labels(shelf).all().length));
  const id = (ownModels(dir)[0]?.id ?? 0) + 1;
  mkdirSync(folderIn(dir), { recursive: true });
  const { labels } = await train({
    examples: dir,
    out: ownModelPath(dir, id),
    onProgress: (share) => onProgress?.(share / 3),
  });
  const evaluation = await evaluate({
    examples: dir,
    splits: 3,
    trainShare: 0.7,
    onProgress: (share) => onProgress?.((1 + 2 * share) / 3),
  }).then(
    ({ accuracy, macroF1, classes }) => ({ accuracy, macroF1, classes }),
    (error: unknown) => {
      if (error instanceof DowserError) return null;
      throw error;
    },
  );
  const model = { id, trainedAt: new Date().toISOString(), labels, labelled, evaluation };
  replaceFile(join(folderIn(dir), `${id}.json`), `${JSON.stringify({ version: VERSION, ...model }, null, 2)}\n`);
  return model;
}
