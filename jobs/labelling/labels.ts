import { DowserError, UsageError } from '../../schemas/errors.js';
import { CATCH_ALL } from '../../schemas/focus.js';
import { Labels } from '../../store/labels.js';
import type { IndexReader } from '../../store/search-index.js';
import { requestId } from '../../web/url.js';
import { openIndex, reading } from '../folder/collection.js';
import type { Controls, Whereabouts } from '../folder/controls.js';
import { parseAddress } from '../input/addresses.js';
import { labelIn, labelSpeller, misspelling } from '../input/labels.js';
import { readRows } from '../input/inputs.js';
import { withControls } from '../folder/open-controls.js';

/** A label of null takes the page's label away. */
export interface Decision {
  readonly url: string;
  readonly label: string | null;
}

export interface LabelOptions {
  readonly dir: string;
  /** Decisions, or a table with the columns `url` and `label`. */
  readonly labels: readonly Decision[] | string;
  /** Is told of a new label that is nearly one of the model's. */
  readonly warn?: (message: string) => void;
}

const LONGEST_LABEL = 200;
const ROWS_AT_A_TIME = 200;

/** Stores decisions, all or none. They reach the indexes once the visits that this gives are judged again. */
export async function storeLabels(
  controls: Controls,
  index: IndexReader,
  decisions: readonly Decision[],
  warn?: LabelOptions['warn'],
): Promise<Whereabouts[]> {
  const labels = new Labels(controls.shelf);
  const pages = [];
  for (let from = 0; from < decisions.length; from += ROWS_AT_A_TIME) {
    const some = decisions.slice(from, from + ROWS_AT_A_TIME);
    const rows = await index.rows(some.map(({ url }) => requestId(url)));
    for (const { url, label } of some) {
      const row = rows.find(({ id }) => id === requestId(url));
      if (!row || row.label === null)
        throw new DowserError(
          `${url} cannot be labelled: ${row ? `it is ${row.outcome}` : 'it has not been fetched'}. No label was stored.`,
        );
      if (label !== null && (label.trim() === '' || label.length > LONGEST_LABEL))
        throw new UsageError(
          `A label has from 1 to ${LONGEST_LABEL} characters. For a page that is not wanted, use "${CATCH_ALL}".`,
        );
      pages.push({ row, label });
    }
  }
  const spell = labelSpeller();
  const known = Object.keys(pages[0]?.row.probabilities ?? {}).map(spell);
  for (const label of new Set(pages.flatMap(({ label }) => (label === null ? [] : spell(label))))) {
    const doubt = misspelling(label, [...known, CATCH_ALL]);
    if (doubt) warn?.(doubt);
  }
  for (const { row, label } of pages) await (label === null ? labels.remove(row.id) : labels.set(row, spell(label)));
  return pages.map(({ row: { id, url, position } }) => ({ id, url, position }));
}

async function readDecisions(table: string): Promise<Decision[]> {
  return (await readRows(table)).map((row) => {
    if (!row.cells.url) throw new DowserError(`${row.place} needs a url and a label.`);
    return { url: parseAddress(row.cells.url, row.place), label: labelIn(row) };
  });
}

/** Says what pages are. A label overrules every model, in each generation, from now on. Gives how many were stored. */
export async function label({ dir, labels, warn }: LabelOptions): Promise<number> {
  const decisions =
    typeof labels === 'string'
      ? await readDecisions(labels)
      : labels.map(({ url, label }) => ({ url: parseAddress(url, 'The page'), label }));
  return withControls(dir, async (controls) => {
    const visits = await reading(await openIndex(dir), (index) => storeLabels(controls, index, decisions, warn));
    await controls.rejudge(visits);
    return visits.length;
  });
}
