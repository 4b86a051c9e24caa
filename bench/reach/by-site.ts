/** Training and testing such that no site is on both sides. */
import { hash } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { getDomain } from 'tldts';
import type { Weights } from '../../learn/logistic.js';

export interface Tally {
  right: number;
  wrong: number;
  missed: number;
}

export interface Study<Sample> {
  readonly name: string;
  readonly samples: readonly (Sample & { readonly url: string })[];
  readonly train: (samples: readonly Sample[]) => Weights;
  readonly test: (sample: Sample, weights: Weights) => Tally;
}

const FOLDS = 5;

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: { tune: { type: 'boolean' }, write: { type: 'boolean' } },
});
export const [folder] = positionals;
if (!folder) throw new Error('Give the folder of the data set, and --tune or --write if wanted.');

const lotOf = (url: string, draw: number): number => hash('sha256', getDomain(url) ?? url, 'buffer')[draw];
/** A third of the sites. Features and settings are chosen without them. */
const isHeldOut = ({ url }: { url: string }): boolean => lotOf(url, 0) % 3 === 0;

function report(title: string, tallies: readonly Tally[]): void {
  const [right, wrong, missed] = (['right', 'wrong', 'missed'] as const).map((kind) =>
    tallies.reduce((sum, tally) => sum + tally[kind], 0),
  );
  const [precision, recall, f1] = [right + wrong, right + missed, right + (wrong + missed) / 2].map((all) =>
    (right / all).toFixed(3),
  );
  console.log(`${title}: F1 ${f1}, precision ${precision}, recall ${recall} (${right + missed} to find)`);
}

/** `--tune` leaves the held-out sites unseen. `--write` trains on every site, and replaces the shipped model. */
export function runStudy<Sample>({ name, samples, train, test }: Study<Sample>): void {
  type Samples = typeof samples;
  const trial = (all: Samples, isTested: (sample: Samples[number]) => boolean): Tally[] => {
    const weights = train(all.filter((sample) => !isTested(sample)));
    return all.filter(isTested).map((sample) => test(sample, weights));
  };
  const crossValidate = (all: Samples): Tally[] =>
    Array.from({ length: FOLDS }, (_, fold) => trial(all, ({ url }) => lotOf(url, 1) % FOLDS === fold)).flat();

  if (flags.write) {
    const file = new URL(`../../assets/${name}.json`, import.meta.url);
    writeFileSync(file, `${JSON.stringify(train(samples), null, 2)}\n`);
  } else if (flags.tune) {
    report('tuning sites, cross-validated', crossValidate(samples.filter((sample) => !isHeldOut(sample))));
  } else {
    report('held-out sites', trial(samples, isHeldOut));
    report('all sites, cross-validated', crossValidate(samples));
  }
}
