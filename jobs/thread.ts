/** A job in a thread of its own, which tells its progress and can be asked to stop. */
import { parentPort, Worker } from 'node:worker_threads';
import { DowserError } from '../schemas/errors.js';

type Note = { readonly share: number | null } | { readonly result: unknown } | { readonly refusal: string };

export interface Watch {
  /** The share that is done, where that is known. */
  readonly onProgress?: (share: number | null) => void;
  readonly signal?: AbortSignal;
}

/** Runs a module that calls `runForParent`, and gives its result. */
export async function inThread<Result>(
  module: string,
  workerData: unknown,
  { onProgress, signal }: Watch,
): Promise<Result> {
  signal?.throwIfAborted();
  const worker = new Worker(new URL(module), { workerData });
  signal?.addEventListener('abort', () => worker.postMessage('stop'));
  try {
    return await new Promise((resolve, reject) => {
      worker.on('message', (note: Note) => {
        if ('share' in note) onProgress?.(note.share);
        else if ('result' in note) resolve(note.result as Result);
        else reject(new DowserError(note.refusal));
      });
      worker.on('error', reject).on('exit', () => reject(new Error('Its thread ended early.')));
    });
  } finally {
    await worker.terminate();
  }
}

/** The thread's side. An error loses its class between threads, so one that is meant for the user is sent as a note. */
export async function runForParent(job: (watch: Required<Watch>) => Promise<unknown>): Promise<void> {
  const tell = (note: Note): void => parentPort!.postMessage(note);
  const stopped = new AbortController();
  parentPort!.on('message', () => stopped.abort());
  try {
    tell({ result: await job({ onProgress: (share) => tell({ share }), signal: stopped.signal }) });
  } catch (error) {
    if (!(error instanceof DowserError)) throw error;
    tell({ refusal: error.message });
  }
}
