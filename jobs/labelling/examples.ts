import { presumedUnwanted } from '../../learn/questions.js';
import { isInFocus } from '../../learn/judge.js';
import { readResponse } from '../../page/response.js';
import { sourceOf } from '../../page/source.js';
import { DowserError } from '../../schemas/errors.js';
import { CATCH_ALL } from '../../schemas/focus.js';
import { isOutcome, type Response } from '../../schemas/topics.js';
import { Labels } from '../../store/labels.js';
import type { IndexReader } from '../../store/search-index.js';
import { liveGenerationOf, openIndex, reading } from '../folder/collection.js';
import type { Controls, Whereabouts } from '../folder/controls.js';
import type { Example } from '../input/examples.js';
import { controlsOf, withControls } from '../folder/open-controls.js';
import { lineOf, poolOf, withAnswers } from './pool.js';

/** A row of an EXAMPLES table that holds its page. */
export interface LabelledText {
  readonly url: string;
  readonly label: string;
  /** The page's HTML or, if it has none, its text. */
  readonly text: string;
}

async function copyAt(controls: Controls, whereabouts: Whereabouts | undefined): Promise<Response | undefined> {
  const fetched = whereabouts && (await controls.visitAt(whereabouts));
  return fetched && !isOutcome(fetched) ? fetched : undefined;
}

async function* labelledCopies(
  controls: Controls,
  index: IndexReader,
): AsyncGenerator<{ label: string; copy: Response }> {
  for (const { id, label } of new Labels(controls.shelf).all()) {
    const copy = await copyAt(controls, (await index.rows([id]))[0]);
    if (copy) yield { label, copy };
  }
}

/** A crawl's labels with their pages, the oldest first. As JSON Lines they are EXAMPLES. */
export async function* exportLabels({ dir }: { readonly dir: string }): AsyncGenerator<LabelledText> {
  const [controls, index] = [await controlsOf(dir), await openIndex(dir)];
  try {
    for await (const { label, copy } of labelledCopies(controls, index)) {
      const [source, read] = [sourceOf(copy), await readResponse(copy)];
      if (isOutcome(source) || isOutcome(read)) continue;
      yield { url: copy.visit.url, label, text: source.format === 'html' ? source.utf8.toString() : read.page.text };
    }
  } finally {
    await Promise.all([controls.close(), index.close()]);
  }
}

/** A crawl's labelled pages, and some that its model is sure are off the topic, which are presumed to be `other`. */
export function examplesIn(dir: string): Promise<{ examples: Example[]; presumed: Example[] }> {
  const { focus } = liveGenerationOf(dir);
  async function exampleOf(label: string, copy: Response | undefined): Promise<Example[]> {
    const read = copy && (await readResponse(copy));
    return read && !isOutcome(read) ? [{ name: read.visit.url, label, page: read.page }] : [];
  }
  return withControls(dir, async (controls) =>
    reading(await openIndex(dir), async (index) => {
      const [examples, presumed]: Example[][] = [[], []];
      for await (const { label, copy } of labelledCopies(controls, index))
        examples.push(...(await exampleOf(label, copy)));
      if (!examples.some(({ label }) => isInFocus(focus, label)))
        throw new DowserError(
          `${dir} has no page labelled ${focus.labels.join(' or ')}. Label some, in "dowser serve" or with "dowser label".`,
        );
      const pool = withAnswers(await poolOf(index, focus), new Labels(controls.shelf).all(), focus);
      for (const page of presumedUnwanted(pool, lineOf(focus)))
        presumed.push(...(await exampleOf(CATCH_ALL, await copyAt(controls, page))));
      return { examples, presumed };
    }),
  );
}
