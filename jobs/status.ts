import type { Focus } from '../schemas/focus.js';
import type { StageMetrics } from '../schemas/metrics.js';
import { readManifest } from '../store/folder.js';
import type { Ending } from '../store/last-run.js';
import type { IndexReader, Tally } from '../store/search-index.js';
import { liveGenerationOf, openIndex, reading } from './folder/collection.js';
import { withControls } from './folder/open-controls.js';

type Counts = Readonly<Record<string, number>>;

/** What an index holds. */
export interface Summary {
  /** URLs with an outcome. */
  readonly total: number;
  readonly relevant: number;
  readonly outcomes: Counts;
  readonly labels: Counts;
  readonly languages: Counts;
  /** What to do about the outcomes that the user can mend. */
  readonly remedies: Readonly<Record<string, string>>;
}

export interface Status extends Summary {
  /** `interrupted`: the last run was killed or failed. `replayed`: the pages came from elsewhere, and none was crawled. */
  readonly state: Ending | 'running' | 'interrupted' | 'replayed';
  readonly fetched: number;
  readonly waiting: number;
  readonly generations: readonly { id: number; live: boolean; description: string; focus: Focus }[];
  /** Of the latest crawl. */
  readonly stages: readonly StageMetrics[];
  /** Where the index is, if on Elasticsearch. */
  readonly index?: { readonly url: string; readonly alias: string };
}

function countBy(tallies: readonly Tally[], key: 'outcome' | 'label' | 'language'): Counts {
  const counts = new Map<string, number>();
  for (const { [key]: value, count } of tallies)
    if (value !== null) counts.set(value, (counts.get(value) ?? 0) + count);
  return Object.fromEntries([...counts].sort(([, a], [, b]) => b - a));
}

function remediesFor(tallies: readonly Tally[]): Summary['remedies'] {
  const uncovered = Object.keys(
    countBy(
      tallies.filter(({ outcome }) => outcome === 'other-language'),
      'language',
    ),
  );
  const remedies: Partial<Record<Tally['outcome'], string>> = {
    'other-language':
      `The topic does not cover their language (${uncovered.slice(0, 5).join(', ')}). ` +
      'Add an --about, or training examples, in that language; then crawl again, or replay with --adopt.',
    'address-refused': 'They are on private addresses. To reach them, crawl again with --allow-net CIDR.',
    unreachable: 'Their servers did not answer. Crawling again retries them.',
    deferred: 'Their servers asked for a long wait. Crawling again after it retries them.',
    'no-browser':
      'They are built by scripts. Install playwright-core and Chromium (or give --browser PATH), and crawl again.',
    'dead-letter':
      'A stage failed on them, and "export --all" gives the cause. Once it is mended, replay with --adopt.',
  };
  return Object.fromEntries(
    Object.entries(remedies).filter(([name]) => tallies.some(({ outcome }) => outcome === name)),
  );
}

export async function summarizeIndex(index: IndexReader): Promise<Summary> {
  const tallies = await index.tallies();
  const outcomes = countBy(tallies, 'outcome');
  return {
    total: tallies.reduce((sum, { count }) => sum + count, 0),
    relevant: outcomes.relevant ?? 0,
    outcomes,
    labels: countBy(
      tallies.filter(({ outcome }) => outcome === 'relevant' || outcome === 'off-topic'),
      'label',
    ),
    languages: countBy(tallies, 'language'),
    remedies: remediesFor(tallies),
  };
}

/** How a crawl stands. It may be running. */
export async function status({ dir }: { readonly dir: string }): Promise<Status> {
  const live = liveGenerationOf(dir);
  const { running, run } = await withControls(dir, (controls) => controls.pulse());
  const { generations, index } = readManifest(dir);
  return {
    state: running ? 'running' : run ? (run.ending ?? 'interrupted') : 'replayed',
    fetched: run?.fetched ?? 0,
    waiting: run?.waiting ?? 0,
    ...(await reading(openIndex(dir, live), summarizeIndex)),
    generations: generations.map(({ id, description, focus, stages = [] }) => ({
      id,
      live: id === live.id,
      description: [description, ...stages.map(({ module }) => `--add-stage ${module}`)].join(' '),
      focus,
    })),
    stages: run?.stages ?? [],
    ...(index && { index: { url: index.url, alias: index.name } }),
  };
}
