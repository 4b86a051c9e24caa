// Writes index.tsv into WebKB's folder, for `dowser train` and the benchmarks of models: npx tsx bench/webkb-table.ts DATA/webkb
import { join } from 'node:path';
import { writeWebkbTable } from './webkb.js';

const [folder] = process.argv.slice(2);
if (!folder) throw new Error("Name WebKB's folder.");
writeWebkbTable(folder, join(folder, 'index.tsv'));
