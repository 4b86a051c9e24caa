import { PAPER_LAYERS, PAPER_WORDS, type Encoder, type Network } from '../learn/network/index.js';
import { below, noise, seededRandom } from '../learn/random.js';
import type { SparseVector } from '../schemas/page.js';
import { median } from './averages.js';

const WORDS_A_PAGE = 256;
const random = seededRandom(1);

/** Every word is as likely as another, which is the worst case for a cache. */
export function randomPages(count: number, vocabulary: number): SparseVector[] {
  return Array.from({ length: count }, () => {
    const words = new Set<number>();
    while (words.size < WORDS_A_PAGE) words.add(below(vocabulary, random));
    return { indices: Uint32Array.from(words), values: new Float32Array(WORDS_A_PAGE).map(random) };
  });
}

export function randomNetwork(widths: readonly number[], weighting: Network['weighting']): Network {
  const layers = widths.slice(1).map((outputs, depth) => {
    const inputs = widths[depth];
    const weights = noise(inputs * outputs, 4 / Math.sqrt(inputs), random);
    return { inputs, outputs, weights, biases: noise(outputs, 0.1, random) };
  });
  return { weighting, layers };
}

export const paperNetwork = (): Network => randomNetwork([PAPER_WORDS, ...PAPER_LAYERS], { kind: 'boolean' });

/** Pages a second, with `inFlight` batches on their way at a time: the median of 7 rounds of 0.2 s, after one more. */
export async function encodingRate(
  encoder: Encoder,
  pages: readonly SparseVector[],
  batchSize: number,
  inFlight: number,
): Promise<number> {
  const rates = [];
  for (let round = 0; round < 8; round++) {
    const start = performance.now();
    let sent = 0;
    const send = async (): Promise<void> => {
      while (performance.now() - start < 200) {
        const first = sent % pages.length;
        sent += batchSize;
        await encoder.encode(pages.slice(first, first + batchSize));
      }
    };
    await Promise.all(Array.from({ length: inFlight }, send));
    rates.push((1000 * sent) / (performance.now() - start));
  }
  return median(rates.slice(1));
}
