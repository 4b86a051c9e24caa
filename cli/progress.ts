import { printable } from './output.js';

const BAR_WIDTH = 20;
const REDRAW_MS = 100;
const LINE_MS = 5000;

/** Progress on standard error: a bar on a terminal, and elsewhere a plain line every few seconds. */
export class Progress {
  readonly #stream = process.stderr;
  #shownAt = this.#stream.isTTY ? -Infinity : performance.now();

  /** `share` is how much of the work is done, from 0 to 1, where that is known. */
  update(text: string, share?: number): void {
    const { isTTY, columns } = this.#stream;
    if (performance.now() - this.#shownAt < (isTTY ? REDRAW_MS : LINE_MS)) return;
    this.#shownAt = performance.now();
    if (!isTTY) return this.say(text);
    const filled = Math.round(Math.min(1, share ?? 0) * BAR_WIDTH);
    const bar = share === undefined ? '' : `${'█'.repeat(filled)}${'░'.repeat(BAR_WIDTH - filled)} `;
    this.clear();
    this.#stream.write(`${bar}${printable(text)}`.slice(0, (columns || 80) - 1));
  }

  /** Prints a line that stays. */
  readonly say = (text: string): void => {
    this.clear();
    this.#stream.write(`${printable(text)}\n`);
  };

  clear(): void {
    if (this.#stream.isTTY) this.#stream.write('\r\x1b[K');
  }
}

/** Runs a job with a progress display, and takes the bar away however the job ends. */
export async function withProgress<T>(job: (progress: Progress) => Promise<T>): Promise<T> {
  const progress = new Progress();
  try {
    return await job(progress);
  } finally {
    progress.clear();
  }
}
