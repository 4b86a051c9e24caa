import { DEFAULT_MIN_RELEVANCE, isInFocus, relevanceOf } from '../../learn/judge.js';
import { chooseQuestions, type Candidate } from '../../learn/questions.js';
import { seededRandom } from '../../learn/random.js';
import type { Focus } from '../../schemas/focus.js';
import type { Label } from '../../store/labels.js';
import type { IndexReader, Row } from '../../store/search-index.js';

export interface PoolPage extends Candidate, Pick<Row, 'id' | 'url' | 'title' | 'position'> {}

/** Ids are hashes, so the first rows in their order are a uniform sample. */
const MOST_PAGES = 50_000;

/** The documents of an index that its model can judge, with what it makes of them. */
export async function poolOf(index: IndexReader, focus: Focus): Promise<PoolPage[]> {
  const pool: PoolPage[] = [];
  for await (const { id, url, title, position, outcome, probabilities } of index.scan()) {
    if (outcome !== 'relevant' && outcome !== 'off-topic') continue;
    if (pool.push({ id, url, title, position, relevance: relevanceOf(probabilities, focus) }) >= MOST_PAGES) break;
  }
  return pool;
}

export function withAnswers(pool: readonly PoolPage[], labels: readonly Label[], focus: Focus): PoolPage[] {
  const answers = new Map(labels.map(({ id, label }) => [id, isInFocus(focus, label)]));
  return pool.map((page) => (answers.has(page.id) ? { ...page, isWanted: answers.get(page.id) } : page));
}

/** The pages whose labels would teach the model most. The same labels give the same pages. */
export const questionsIn = (
  pool: readonly PoolPage[],
  labels: readonly Label[],
  focus: Focus,
  count: number,
): PoolPage[] => chooseQuestions(withAnswers(pool, labels, focus), lineOf(focus), count, seededRandom(labels.length));

/** A crawl that keeps every page still has a line between those on its topic and the rest. */
export const lineOf = ({ minRelevance }: Focus): number => minRelevance || DEFAULT_MIN_RELEVANCE;
