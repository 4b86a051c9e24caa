import { UsageError } from '../schemas/errors.js';
import { Labels } from '../store/labels.js';
import { covers, type Forgotten } from './folder/controls.js';
import { withControls } from './folder/open-controls.js';
import { openIndex, reading } from './folder/collection.js';
import { parseAddress } from './input/addresses.js';

export interface ForgetOptions {
  readonly dir: string;
  /** An address, or a host's name. */
  readonly target: string;
}

/** Anything with a slash names one page, so that a whole host is never taken by mistake. */
function parseTarget(target: string): Forgotten {
  if (target.trim() === '') throw new UsageError("Give an address, or a host's name.");
  const url = parseAddress(target.trim(), 'What to forget');
  if (target.includes('/')) return { url };
  if (new URL(url).port)
    throw new UsageError(`A host is forgotten on all its ports. Give its name alone: ${new URL(url).hostname}`);
  return { host: new URL(url).hostname };
}

/** Removes pages for good: from the capture, every index and the labels. The crawl never fetches them again. */
export async function forget({ dir, target }: ForgetOptions): Promise<Forgotten & { readonly removed: number }> {
  const forgotten = parseTarget(target);
  const removed = await reading(openIndex(dir), (index) => index.countOf(forgotten));
  await withControls(dir, async (controls) => {
    await controls.forget(forgotten);
    const labels = new Labels(controls.shelf);
    for (const { id, url } of labels.all()) if (covers(forgotten, url)) await labels.remove(id);
  });
  return { ...forgotten, removed };
}
