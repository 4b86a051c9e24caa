// What each part of the default model adds:
//   npx tsx bench/models/ablation.ts EXAMPLES [--splits N] [--per-label N] [--only VARIANT]
// With --per-label, training gets the other pages too, without their labels.
import { parseArgs } from 'node:util';
import { readSplits } from '../../jobs/training/splits.js';
import { evaluateSplits } from '../../learn/evaluation/evaluate.js';
import { isAddressField } from '../../learn/features/fields.js';
import { NO_NETWORK, REPLICATED_SOFTMAX, trainReplicatedSoftmax } from '../../learn/network/index.js';
import { PRESETS, type Recipe } from '../../learn/presets.js';

const whole = PRESETS.default;
const fields = Object.entries(whole.features.fields);
const untuned: Partial<Recipe> = { fineTune: async (network) => network };

const reading = (kept: (field: string) => boolean): Partial<Recipe> => ({
  features: { ...whole.features, fields: Object.fromEntries(fields.filter(([field]) => kept(field))) },
});

const VARIANTS: Record<string, Partial<Recipe>> = {
  'the whole model': {},
  'no network': { ...untuned, pretrain: async () => NO_NETWORK },
  'no pre-training': {
    pretrain: (vectors, visible, training) =>
      trainReplicatedSoftmax(vectors, visible, training, { ...REPLICATED_SOFTMAX, epochs: 0 }),
  },
  'no fine-tuning': untuned,
  'concepts alone': { svm: { ...whole.svm, emphasis: Object.fromEntries(fields.map(([field]) => [field, 0])) } },
  'no address': reading((field) => !isAddressField(field)),
  'no field but the words': reading((field) => field === 'words'),
  'no weighting by purity': { svm: { ...whole.svm, purity: 0 } },
  'no correction of emphasis': { svm: { ...whole.svm, corrections: 0 } },
  'no self-training': { selfTrainingRounds: 0 },
};

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: { splits: { type: 'string', default: '3' }, 'per-label': { type: 'string' }, only: { type: 'string' } },
});
const [path] = positionals;
const perLabel = values['per-label'];
if (!path) throw new Error('Name a folder or a table of examples.');
const restUnlabelled = perLabel !== undefined;
const { examples, splits } = await readSplits({
  examples: path,
  splits: Number(values.splits),
  perLabel: restUnlabelled ? Number(perLabel) : undefined,
  warn: console.error,
});
if (!restUnlabelled) delete VARIANTS['no self-training'];
if (examples.every(({ page }) => !page.url)) delete VARIANTS['no address'];

for (const [name, change] of Object.entries(VARIANTS)) {
  if (values.only && values.only !== name) continue;
  const recipe = { ...whole, ...change };
  const plan = { recipe, head: 'svm', unlabelled: [], restUnlabelled, seed: 1, device: 'cpu' } as const;
  const { accuracy, macroF1 } = await evaluateSplits(examples, splits, plan);
  console.log(`${name}: accuracy ${(accuracy * 100).toFixed(1)}%, macro-F1 ${macroF1.toFixed(3)}`);
}
