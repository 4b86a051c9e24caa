// Learns the weights that ship, from all of both sets: npx tsx bench/main-text/train.ts FOLDER
import { writeFileSync } from 'node:fs';
import { learn } from './learn.js';
import { lessonOf } from './lessons.js';
import { readSets } from './sets.js';

const weights = learn(readSets(process.argv[2]).flatMap((page) => lessonOf(page) ?? []));
const fields = Object.entries(weights).map(([name, base64]) => `  ${name}:\n    '${base64}',\n`);
writeFileSync(
  new URL('../../page/main-text/weights.ts', import.meta.url),
  `// Written by bench/main-text/train.ts. Learned from the evaluation sets of the trafilatura project (adbar/trafilatura) and
// of OpenDataLab (opendatalab/magic-html), both under the Apache License 2.0. It holds none of their text.
import type { Weights } from './judge.js';

export const WEIGHTS: Weights = {
${fields.join('')}};
`,
);
