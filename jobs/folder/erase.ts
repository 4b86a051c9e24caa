import { indexAddressOf } from '../../store/folder.js';
import { openWriter } from '../../store/indexes.js';
import { covers, type Forgotten } from './controls.js';
import { Fetcher } from '../crawl/fetcher.js';
import type { Workspace } from './workspace.js';

/** Removes pages from a folder's frontier, capture and indexes. Doing it again finishes what a crash cut short. */
export async function forgetIn(workspace: Workspace, forgotten: Forgotten, running?: Fetcher): Promise<void> {
  const { dir, capture, generations } = workspace;
  const unlocks: (() => void)[] = [];
  const fetcher = running ?? (await Fetcher.open(workspace));
  try {
    for (const generation of generations.all) unlocks.push(generations.lock(generation));
    await fetcher.forget(forgotten);
    capture.sync();
    fetcher.commit();
    await capture.erase(({ url }) => covers(forgotten, url));
    for (const { id } of generations.all) {
      const writer = await openWriter(indexAddressOf(dir, id));
      try {
        await writer.remove(forgotten);
      } finally {
        await writer.close();
      }
    }
  } finally {
    for (const unlock of unlocks) unlock();
    if (!running) await fetcher.close();
  }
}
