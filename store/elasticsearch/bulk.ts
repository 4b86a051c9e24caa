/**
 * Applies changes to documents. A new one is created on condition that there is none. Any other is read, revised, and
 * written on condition that no other writer came between.
 */
import type { Client, estypes } from '@elastic/elasticsearch';
import type { Mention } from '../../schemas/entities.js';
import { DowserError } from '../../schemas/errors.js';
import { isOutcome, type Document, type Outcome } from '../../schemas/topics.js';
import { hostOf } from '../../web/url.js';
import type { ElasticsearchAddress } from '../index-address.js';
import { isForgotten, revise } from '../search/revision.js';
import { isPassing } from './connection.js';
import { namesOf, writesTo } from './generations.js';
import { FORGOTTEN } from './mappings.js';
import { deleteRows, marksIn, type Marks } from './removal.js';
import { lineOf, sourceOf, textHashOf, withHistory, type Source } from './source.js';

export type Edit = Document | Outcome | { readonly id: string; readonly mentions: readonly Mention[] };

type Found = estypes.GetGetResult<Source>;

/** All that `revise` asks of a row. */
const HELD = [
  ...['outcome', 'detail', 'fetchedAt', 'position', 'label', 'relevance'],
  ...['firstSeenAt', 'changedAt', 'wasRelevant', 'contentHash', 'textHash'],
];
/** A document that the mappings refuse is at fault itself. Any other refusal is the index's. */
const OWN_FAULTS = /^(document_parsing|mapper_parsing|illegal_argument|strict_dynamic_mapping)_exception$/;

export const idOf = (edit: Edit): string => ('visit' in edit ? edit.visit.id : edit.id);

/** Most visits are a URL's first, and the server is spared looking for them twice. */
export const seemsNew = (edit: Edit): boolean =>
  'visit' in edit && edit.visit.purpose !== 'revisit' && edit.visit.purpose !== 'render';

const isMarked = (edit: Edit, marks: ReadonlySet<string>): boolean =>
  'visit' in edit && isForgotten(marks, edit.visit.id, hostOf(edit.visit.url));

/** Gives nothing if the document stays as it is. An edit that is no page has been given the whole of what is held. */
function lineFor(edit: Edit, held: Source | undefined, marks: ReadonlySet<string>): string | undefined {
  if (!('visit' in edit))
    return held?.outcome === 'relevant' ? lineOf({ ...held, mentions: edit.mentions }) : undefined;
  if (isMarked(edit, marks)) return undefined;
  const saysTheSame = (page: Document): boolean =>
    page.contentHash === held!.contentHash || textHashOf(page) === held!.textHash;
  const revision = revise(edit, held, saysTheSame);
  if (revision?.retires) return lineOf(withHistory(held!, revision));
  return revision && lineOf(sourceOf(edit, revision), isOutcome(edit) ? undefined : edit);
}

export interface Attempt {
  /** What must be tried again. */
  readonly left: readonly Edit[];
  /** Why to wait first. A conflict needs no wait. */
  readonly trouble?: string;
}

/**
 * The edits have distinct ids. It is safe to apply them again, whatever became of this attempt. One that `isNew` is not
 * read first, and is left if it was not new after all.
 */
export async function apply(
  client: Client,
  address: ElasticsearchAddress,
  edits: readonly Edit[],
  isNew: (edit: Edit) => boolean,
  signal: AbortSignal,
): Promise<Attempt> {
  const { pages, state } = namesOf(address);
  const options = { signal, maxRetries: 0 };
  const report = ({ type, reason }: estypes.ErrorCause): string =>
    `Elasticsearch at ${address.url} did not write to ${pages} (${type}: ${reason}).`;

  const wanted = edits
    .filter((edit) => !isNew(edit))
    .map((edit) => ({ _id: idOf(edit), _source: 'judgement' in edit ? HELD : true }));
  const { docs } = await client.mget({ index: pages, docs: [{ _index: state, _id: FORGOTTEN }, ...wanted] }, options);
  const failure = docs.find((doc) => 'error' in doc)?.error;
  if (failure?.type === 'index_not_found_exception') throw new DowserError(report(failure));
  if (failure) return { left: edits, trouble: report(failure) };
  const [forgotten, ...found] = docs as [estypes.GetGetResult<Marks>, ...Found[]];
  const marks = new Set(forgotten._source?.marks);
  const foundOf = new Map(found.map((doc) => [doc._id, doc]));

  const sent: Edit[] = [];
  const operations: string[] = [];
  for (const edit of edits) {
    const _id = idOf(edit);
    const { _source: held, _seq_no: if_seq_no, _primary_term: if_primary_term } = foundOf.get(_id) ?? {};
    const line = lineFor(edit, held, marks);
    if (line === undefined) continue;
    sent.push(edit);
    operations.push(JSON.stringify(held ? { index: { _id, if_seq_no, if_primary_term } } : { create: { _id } }), line);
  }
  if (sent.length === 0) return { left: [] };

  const filter_path = 'items.*.status,items.*.error';
  const { items } = await client.bulk(
    { index: writesTo(pages), require_alias: true, operations, filter_path },
    options,
  );
  const marksNow = await marksIn(client, state);
  await deleteRows(client, address, sent.filter((edit) => isMarked(edit, marksNow)).map(idOf));

  const left: Edit[] = [];
  let trouble: string | undefined;
  for (const [at, edit] of sent.entries()) {
    const { status, error } = (items[at].index ?? items[at].create)!;
    if (!error) continue;
    if (isPassing(status)) trouble = report(error);
    if (status === 409 || isPassing(status)) left.push(edit);
    else if ('judgement' in edit && OWN_FAULTS.test(error.type))
      left.push({ visit: edit.visit, reason: 'dead-letter', detail: `index: ${error.reason}` });
    else throw new DowserError(report(error));
  }
  return { left, trouble };
}
