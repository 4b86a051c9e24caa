// Trains and tests the model of search forms: npx tsx bench/reach/forms.ts DATA/forms [--tune | --write]
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fitLogistic } from '../../learn/logistic.js';
import { decodeText } from '../../page/decode.js';
import { isWordFeature } from '../../page/deep/cues.js';
import { formFeatures, isRuledOut, isSearchForm } from '../../page/deep/search-form.js';
import { readDocument } from '../../page/read.js';
import type { Form } from '../../schemas/form.js';
import { folder, runStudy } from './by-site.js';

const UNLABELLED = ['X', '-'];

/** The labels go by the order of `<form>` elements, some of which a browser would pass over, so those are read apart. */
function formsIn(html: string, count: number): (Form | undefined)[] {
  const forms = readDocument(html).forms();
  if (forms.length === count) return forms;
  const pieces = html.replace(/<!--[^]*?-->|<script\b[^]*?<\/script/gi, '').split(/(?=<form[\s>])/i);
  return pieces.slice(1).map((piece) => readDocument(piece).forms()[0]);
}

const index = JSON.parse(readFileSync(join(folder, 'index.json'), 'utf8')) as Record<
  string,
  { url: string; forms: string[] }
>;

let unmatched = 0;
const samples = Object.entries(index).flatMap(([path, { url, forms: labels }]) => {
  const forms = formsIn(decodeText(readFileSync(join(folder, path)), 'utf-8'), labels.length);
  return labels.flatMap((label, at) => {
    if (UNLABELLED.includes(label)) return [];
    const form = forms.length === labels.length ? forms[at] : undefined;
    unmatched += Number(!form);
    return [{ url, form, isPositive: label === 's' }];
  });
});
console.log(
  `${samples.length} labelled forms. ${unmatched} could not be matched with their labels, and count as not found.`,
);

let withPassword = 0;
runStudy({
  name: 'search-forms',
  samples,
  train: (samples) =>
    fitLogistic(
      samples.flatMap(({ form, isPositive }) =>
        form && !isRuledOut(form) ? { features: formFeatures(form), isPositive } : [],
      ),
      { varianceOf: (feature) => (isWordFeature(feature) ? 0.3 : 2), least: 0.05 },
    ),
  test({ form, isPositive }, weights) {
    const found = form !== undefined && isSearchForm(form, weights);
    withPassword += Number(found && form.controls.some(({ type }) => type === 'password'));
    return {
      right: Number(found && isPositive),
      wrong: Number(found && !isPositive),
      missed: Number(!found && isPositive),
    };
  },
});
console.log(`Forms with a password field that were taken for search forms: ${withPassword}`);
