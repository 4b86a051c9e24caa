import { setImmediate, setTimeout } from 'node:timers/promises';
import { DowserError } from '../../schemas/errors.js';
import { readCapture, visitAt } from '../../store/capture-reader.js';
import { capturePath, lockPath, shelfPath } from '../../store/folder.js';
import { readRun } from '../../store/last-run.js';
import { FolderShelf } from '../../store/shelf.js';
import { tryLock } from '../../store/sqlite.js';
import type { Controls } from './controls.js';
import { Generations } from './generations.js';
import { Orders, type Order } from './orders.js';

const POLL_MS = 100;
const VISITS_AT_A_TIME = 256;

function isLocked(dir: string): boolean {
  const unlock = tryLock(lockPath(dir), 0);
  unlock?.();
  return !unlock;
}

/** The controls of an embedded crawl. If it runs, it carries out each order; if not, this process does. */
export function folderControls(dir: string): Controls {
  const shelf = new FolderShelf(shelfPath(dir));
  const orders = new Orders(shelf);

  async function see(order: Order, whenIdle: (name: string) => Promise<unknown>): Promise<void> {
    const name = await orders.place(order);
    try {
      for (let state; (state = orders.stateOf(name)) !== 'done';) {
        if (state !== 'open') throw new DowserError(state.failure);
        if (isLocked(dir)) await setTimeout(POLL_MS);
        else if ((await whenIdle(name)) === 'left') return;
      }
    } catch (error) {
      await orders.withdraw(name);
      throw error;
    }
  }
  const carryOut = async (): Promise<void> => (await import('../crawl/steward.js')).tendIdle(dir);

  return {
    shelf,
    pulse() {
      const run = readRun(dir);
      return Promise.resolve({ run, running: run?.ending === null && isLocked(dir) });
    },
    async *captured(warn) {
      let given = 0;
      for (const { fetched } of readCapture(capturePath(dir), 0, Infinity, warn)) {
        if (fetched) yield fetched;
        if (++given % VISITS_AT_A_TIME === 0) await setImmediate();
      }
    },
    visitAt: (whereabouts) => Promise.resolve(visitAt(capturePath(dir), whereabouts)),
    pause: (paused) => see({ kind: 'pause', paused }, (name) => orders.withdraw(name)),
    addSeeds: (urls) => see({ kind: 'seed', urls }, () => Promise.resolve('left')),
    rejudge: (visits) => see({ kind: 'rejudge', visits }, carryOut),
    adopt: (generation) => see({ kind: 'adopt', generation }, carryOut),
    discard(id, earlier) {
      const generations = new Generations(dir);
      return generations.discard(generations.numbered(id), earlier);
    },
    forget: (forgotten) => see({ kind: 'forget', forgotten }, carryOut),
    close: () => Promise.resolve(),
  };
}
