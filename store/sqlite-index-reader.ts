import { setImmediate } from 'node:timers/promises';
import { parseQuery, type Phrase } from '../page/query.js';
import { snippetOf } from '../page/snippet.js';
import type { Hit, IndexedPage, Tally } from './search-index.js';
import { Sqlite } from './sqlite.js';
import { INDEX_FORMAT } from './sqlite-index-format.js';

const TITLE_WEIGHT = 8;
const ROWS_AT_A_TIME = 200;

/** Terms hold no ASCII but spaces, so nothing in them can end the quotes. */
function expressionOf({ inTitle, inText }: Phrase): string {
  if (inTitle.length === inText.length) return `"${inText}"`;
  return inText.length === 0 ? `title: "${inTitle}"` : `(title: "${inTitle}" OR text: "${inText}")`;
}

type Text = string | null;
type PageRow = [string, string, IndexedPage['outcome'], string, number, Text, number | null, Text, ...Text[]];

const keywordsOf = (joined: Text): string[] => (joined ? joined.split(' ') : []);

function pageOf([id, url, outcome, detail, fetchedAt, label, relevance, language, ...contents]: PageRow): IndexedPage {
  const [title, contentHash, keywords, probabilities, details, text] = contents;
  const { meta = {}, headings = [], images = [] } = JSON.parse(details ?? '{}') as Partial<IndexedPage>;
  return {
    id,
    url,
    title: title ?? '',
    label,
    relevance,
    outcome,
    detail,
    fetchedAt: new Date(fetchedAt).toISOString(),
    language,
    contentHash,
    keywords: keywordsOf(keywords),
    probabilities: JSON.parse(probabilities ?? '{}') as IndexedPage['probabilities'],
    meta,
    headings,
    images,
    text: text ?? '',
  } as unknown as IndexedPage;
}

export class SqliteIndexReader {
  readonly #db: Sqlite;

  constructor(private readonly path: string) {
    this.#db = new Sqlite(path, INDEX_FORMAT);
  }

  cursor(): Promise<number> {
    return Promise.resolve(this.#db.prepare<[number]>('SELECT cursor FROM progress').get()![0]);
  }

  /** Pages that hold every phrase or, if there are none, any. */
  search(query: string, limit: number): Promise<Partial<Hit>[]> {
    const phrases = parseQuery(query);
    const best = this.#db.prepare<[string, string, string, number, string, string]>(`
      WITH best AS (SELECT rowid AS key, -bm25(terms, ${TITLE_WEIGHT}, 1) AS score FROM terms(?) ORDER BY score DESC, key LIMIT ?)
      SELECT url, title, label, score, keywords, text FROM best JOIN pages USING (key) JOIN contents USING (key) ORDER BY score DESC, key`);
    const matching = (operator: string): ReturnType<typeof best.all> =>
      best.all(Buffer.from(phrases.map(expressionOf).join(operator), 'latin1'), limit);
    let rows = phrases.length > 0 ? matching(' AND ') : [];
    if (rows.length === 0 && phrases.length > 1) rows = matching(' OR ');
    return Promise.resolve(
      rows.map(([url, title, label, score, keywords, text]) => ({
        url,
        title,
        label,
        score,
        ...snippetOf(text, phrases),
        keywords: keywordsOf(keywords),
      })),
    );
  }

  async *pages(which: 'relevant' | 'all'): AsyncGenerator<IndexedPage> {
    const rows = this.#db.prepare<PageRow>(`
      SELECT id, url, outcome, detail, fetched_at, label, relevance, language, title, content_hash, keywords, probabilities, details, text
      FROM pages LEFT JOIN contents USING (key) ${which === 'all' ? '' : "WHERE outcome = 'relevant'"} ORDER BY key`);
    let given = 0;
    for (const row of rows.iterate()) {
      yield pageOf(row);
      // Rows read are freed only as the event loop turns.
      if (++given % ROWS_AT_A_TIME === 0) await setImmediate();
    }
  }

  tallies(): Promise<Tally[]> {
    const counts = this.#db.prepare<[Tally['outcome'], Text, Text, number]>(
      'SELECT outcome, label, language, count(*) FROM pages GROUP BY 1, 2, 3',
    );
    return Promise.resolve(
      counts.all().map(([outcome, label, language, count]) => ({ outcome, label, language, count })),
    );
  }

  /** How many of the pages in both indexes differ in their label, and in their verdict. */
  differencesFrom(other: SqliteIndexReader): { labels: number; verdicts: number } {
    this.#db.prepare('ATTACH ? AS other').run(other.path);
    const [labels, verdicts] = this.#db
      .prepare<[number, number]>(
        'SELECT total(a.label IS NOT b.label), total(a.outcome <> b.outcome) FROM pages a JOIN other.pages b USING (id)',
      )
      .all()[0];
    this.#db.exec('DETACH other');
    return { labels, verdicts };
  }

  close(): void {
    this.#db.close();
  }
}
