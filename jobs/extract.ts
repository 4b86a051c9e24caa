import { resolve } from 'node:path';
import { checkMarks } from '../page/records/wrapper-checks.js';
import type { Mention } from '../schemas/entities.js';
import { UsageError } from '../schemas/errors.js';
import type { DataRecord, Marks } from '../schemas/records.js';
import { prepareOutput } from '../store/output-file.js';
import { FolderShelf } from '../store/shelf.js';
import { extracting, slice } from '../topology.js';
import { eachInput, type InputOptions, type InputResult } from './input/each-input.js';
import type { EntitySource } from './entities/entity-file.js';
import { extractSettingsOf, type RecordOptions } from './settings/extract-settings.js';
import { scratchFolder } from './scratch.js';

export interface ExtractOptions extends InputOptions, RecordOptions, Marks {
  /** One unless given. With more, a template depends on which thread saw which pages. */
  readonly threads?: number;
  /** A folder to keep the wrappers in, and to reuse them from. */
  readonly wrappers?: string;
  /** An entity file, or a model that was learned from one. */
  readonly entities?: EntitySource;
}

export interface ExtractedPage {
  readonly records: readonly DataRecord[];
  /** Given if entities were asked for. */
  readonly entities?: readonly Mention[];
}

/** Finds the records of pages: the rows of a list page, or the one that a detail page describes. */
export async function* extract(options: ExtractOptions): AsyncGenerator<InputResult<ExtractedPage>> {
  const { inputs, threads = 1, wrappers, entities, within, ignore, records, fields } = options;
  const marks = [within, ignore, records, fields].some((mark) => mark !== undefined)
    ? checkMarks({ within, ignore, records, fields })
    : undefined;
  if (entities && [inputs].flat().includes('-'))
    throw new UsageError('--entities reads the inputs twice, so they cannot be standard input.');
  if (wrappers) prepareOutput(resolve(wrappers, 'wrappers', 'files.json'));
  const [folder, remove] = wrappers ? [resolve(wrappers)] : scratchFolder();
  try {
    const shelf = new FolderShelf(folder);
    const settings = { ...(await extractSettingsOf({ ...options, extract: true }, shelf)), marks };
    if (entities) await (await import('./entities/learn.js')).learnOnto(shelf, inputs, { entities });
    yield* eachInput({ inputs, threads, shelf: folder }, slice(extracting, settings), ({ records, mentions }) => ({
      records,
      ...(entities && { entities: mentions }),
    }));
  } finally {
    remove?.();
  }
}
