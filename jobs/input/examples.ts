import { join, relative, sep } from 'node:path';
import { readResponse } from '../../page/response.js';
import { DowserError } from '../../schemas/errors.js';
import { groupBy } from '../../schemas/group-by.js';
import type { Page } from '../../schemas/page.js';
import { isOutcome, type Cleaned, type Outcome } from '../../schemas/topics.js';
import { emitWarning, type Warn } from '../../store/capture-reader.js';
import { namesIn } from './folders.js';
import { labelIn, labelSpeller, misspelling } from './labels.js';
import { statOf } from './paths.js';
import { readPageFile } from './saved-page.js';
import { inputsOfRows, nameOf, readInputs, readRows, type Input } from './inputs.js';

export interface Example {
  /** Its path, address or row, for messages. */
  readonly name: string;
  readonly label: string;
  readonly page: Page;
}

type LabelledInput = Input & { readonly label: string };

const FEW = 2;

const pageOf = async ({ fetched }: Input): Promise<Cleaned | Outcome> =>
  isOutcome(fetched) ? fetched : readResponse(fetched);

/** A file's label is its folder's path, so that folders in folders are nested labels. */
async function* fromFolder(root: string, warn: Warn, folder = root): AsyncGenerator<LabelledInput> {
  const names = await namesIn(folder);
  if (names.length === 0) throw new DowserError(`${folder} is empty. Put example pages in it, or remove it.`);
  for (const path of names.map((name) => join(folder, name))) {
    if (statOf(path).isDirectory()) yield* fromFolder(root, warn, path);
    else if (folder === root) warn(`${path} is left out: it is not in a label's folder.`);
    else yield { origin: { path }, label: relative(root, folder).split(sep).join('/'), fetched: readPageFile(path) };
  }
}

async function* fromTable(table: string): AsyncGenerator<LabelledInput> {
  const rows = await readRows(table);
  const labels = rows.map(labelIn);
  let row = 0;
  for await (const input of inputsOfRows(table, rows)) yield { ...input, label: labels[row++] };
}

/** A label that few examples have, and that is nearly a common one, is more likely a slip than a class. */
function warnOfStrayLabels(examples: readonly Example[], warn: Warn): void {
  const groups = [...groupBy(examples, ({ label }) => [label])];
  const common = groups.filter(([, members]) => members.length > FEW).map(([label]) => label);
  for (const [label, [{ name }]] of groups.filter(([, members]) => members.length <= FEW)) {
    const doubt = misspelling(label, common);
    if (doubt) warn(`${name}: ${doubt}`);
  }
}

/** Reads a folder with a subfolder a label, or a table. An example that holds no page is named to `warn`, and left out. */
export async function readExamples(path: string, warn: Warn = emitWarning): Promise<Example[]> {
  const spell = labelSpeller();
  const examples: Example[] = [];
  const unread = new Set<string>();
  for await (const input of statOf(path).isDirectory() ? fromFolder(path, warn) : fromTable(path)) {
    const [name, label, read] = [nameOf(input), spell(input.label), await pageOf(input)];
    if (isOutcome(read)) {
      warn(`${name} is left out: ${read.reason} (${read.detail}).`);
      unread.add(label);
    } else examples.push({ name, label, page: read.page });
  }
  for (const { label } of examples) unread.delete(label);
  if (unread.size > 0) throw new DowserError(`${path}: no example of "${[...unread].join('", "')}" could be read.`);
  if (examples.length === 0)
    throw new DowserError(`${path} holds no examples. Give it a subfolder, or rows, for each label.`);
  warnOfStrayLabels(examples, warn);
  return examples;
}

/** The pages of each INPUT, without the visits that gave none. */
export async function* readPages(paths: readonly string[]): AsyncGenerator<Page> {
  for await (const input of readInputs(paths)) {
    const read = await pageOf(input);
    if (!isOutcome(read)) yield read.page;
  }
}
