import { readResponse } from '../../page/response.js';
import { isOutcome, type Fetched } from '../../schemas/topics.js';
import { isClassifierModule } from '../../store/classifier-module.js';
import { indexAddressOf, type Generation } from '../../store/folder.js';
import { openReader } from '../../store/indexes.js';
import { Labels } from '../../store/labels.js';
import { loadModel } from '../../store/model-file.js';
import type { IndexReader } from '../../store/search-index.js';
import { reading } from '../folder/collection.js';
import { modelPathOf } from '../folder/generations.js';
import { withControls } from '../folder/open-controls.js';
import { ChangeCounter, type Changes, type Flip } from './changes.js';

/** Gives each flip the words that decided it. */
export async function explained(
  changes: Changes,
  modelPath: string,
  copyOf: (flip: Flip) => Promise<Fetched | undefined> | Fetched | undefined,
): Promise<Changes> {
  if (changes.flips.length === 0 || isClassifierModule(modelPath)) return changes;
  const model = await loadModel(modelPath, 'cpu');
  const flips: Flip[] = [];
  for (const flip of changes.flips) {
    const copy = await copyOf(flip);
    const read = copy && !isOutcome(copy) ? await readResponse(copy) : copy;
    flips.push({ ...flip, words: read && 'page' in read ? await model.explain(read.page) : [] });
  }
  return { ...changes, flips };
}

/** Both indexes give their rows in the order of ids, so they are walked side by side. */
async function count(counter: ChangeCounter, earlier: IndexReader, later: IndexReader): Promise<void> {
  const rows = earlier.scan()[Symbol.asyncIterator]();
  let before = await rows.next();
  for await (const after of later.scan()) {
    while (!before.done && before.value.id < after.id) before = await rows.next();
    if (!before.done && before.value.id === after.id) counter.add(after, { before: before.value, after });
  }
  await rows.return?.();
}

/** How the pages that are in two generations differ from the one to the other. */
export function differences(dir: string, from: Generation, to: Generation): Promise<Changes> {
  return withControls(dir, async (controls) => {
    const counter = new ChangeCounter(from.focus, to.focus, new Labels(controls.shelf));
    await reading(await openReader(indexAddressOf(dir, from.id)), async (earlier) =>
      reading(await openReader(indexAddressOf(dir, to.id)), (later) => count(counter, earlier, later)),
    );
    return explained(counter.changes, modelPathOf(dir, to), (flip) => controls.visitAt(flip));
  });
}
