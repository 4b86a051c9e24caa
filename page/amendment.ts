/** What a user's stage sees of a page, and what it may change. */
import { z } from 'zod';
import type { Amended } from '../schemas/amended.js';
import type { Link, Page } from '../schemas/page.js';
import type { DataRecord } from '../schemas/records.js';
import type { Fields, Judgement, Outcome } from '../schemas/topics.js';
import { normalizeUrl } from '../web/url.js';

export interface JudgedPage extends Page, Omit<Judgement, 'verdict'> {
  /** The same at each visit, and in the index. */
  readonly id: string;
  /** ISO 8601, in UTC. */
  readonly fetchedAt: string;
  readonly relevant: boolean;
  /** Its markup, if it is HTML and the model found it relevant. Otherwise it is empty. */
  readonly html: string;
  /** Those that were extracted, or that an earlier stage gave. */
  readonly records: readonly DataRecord[];
  /** Those that earlier stages gave. */
  readonly fields: Fields;
}

type Wording = 'title' | 'headline' | 'author' | 'date' | 'text' | 'mainText';
type Parts = 'meta' | 'headings' | 'images' | 'links' | 'records';

/** Each value takes the place of the page's own, but `fields` join those that it has. */
export interface Amendment extends Partial<Pick<JudgedPage, Wording | Parts | 'label' | 'relevant'>> {
  /** One that is null or undefined is left out. */
  readonly fields?: Readonly<Record<string, Fields[string] | null | undefined>>;
  /** Ends the page's way, for this reason. Its links are not followed, and only its address and the reason are indexed. */
  readonly drop?: string;
}

/** A stage of the user's own. It is given every page that was judged, at least once, and up to 128 side by side. */
export interface PageStage {
  /** Letters, digits and hyphens. It names the stage in `status`, and its topic and workers on Kafka. */
  readonly name: string;
  process(page: JudgedPage): Amendment | void | Promise<Amendment | void>;
}

const text = z.string();
const Changeable = z.object({
  title: text,
  headline: text,
  author: text,
  date: text.regex(/^(\d{4}-\d\d-\d\d)?$/, 'expected YYYY-MM-DD, or an empty string'),
  text,
  mainText: text,
  meta: z.record(text, text),
  headings: z.array(z.object({ level: z.int32(), text })),
  images: z.array(z.object({ url: text, alt: text })),
  links: z.array(z.object({ url: text, anchor: text, context: text, nofollow: z.boolean() })),
  records: z.array(z.object({ text, fields: z.record(text, text), region: text })),
  label: text.min(1),
  relevant: z.boolean(),
  fields: z.record(text, z.union([text, z.number(), z.boolean()], 'expected text, a number or a boolean').nullish()),
  drop: text.optional(),
}) satisfies z.ZodType<Amendment>;

export function judgedPageOf({ visit, page, judgement, source, records = [], fields = {} }: Amended): JudgedPage {
  const { verdict, ...opinion } = judgement;
  return {
    ...page,
    ...opinion,
    id: visit.id,
    fetchedAt: new Date(visit.fetchedAt).toISOString(),
    relevant: verdict === 'relevant',
    html: new TextDecoder().decode(source),
    records,
    fields,
  };
}

/** A fault is found here, where it costs one page, and not in the frontier or the index. */
function checked(page: JudgedPage, answer: unknown = {}): z.infer<typeof Changeable> {
  if (typeof answer !== 'object' || Array.isArray(answer))
    throw new Error('it must give an object of changes, such as { relevant: false }, or nothing');
  const changes = Object.entries(answer ?? {}).filter(([, value]) => value !== undefined);
  const stray = changes.find(([name, value]) => !(name in Changeable.shape) && value !== page[name as keyof Page]);
  if (stray) throw new Error(`it cannot set "${stray[0]}", only ${Object.keys(Changeable.shape).join(', ')}`);
  const { data, error } = Changeable.safeParse({ ...page, ...Object.fromEntries(changes) });
  if (error) throw new Error(`its ${error.issues[0].path.join('.')} is wrong: ${error.issues[0].message}`);
  return data;
}

function withAddresses<T extends Pick<Link, 'url'>>(things: readonly T[], base: string): T[] {
  return things.flatMap((thing) => {
    const url = normalizeUrl(thing.url, base);
    return url ? { ...thing, url } : [];
  });
}

/** The frontier steers by relevance, so that follows the verdict. */
function overruled(judgement: Judgement, label: string, relevant: boolean): Judgement {
  if (relevant === (judgement.verdict === 'relevant') || judgement.verdict === 'noindex')
    return { ...judgement, label };
  return { ...judgement, label, relevance: Number(relevant), verdict: relevant ? 'relevant' : 'off-topic' };
}

const lineCount = (lines: string): number => lines.split('\n').length;

/** `shown` is what the stage was given, and `answer` what it gave. A person's label comes before its verdict. */
export function amended(item: Amended, shown: JudgedPage, answer: unknown, isLabelled: boolean): Amended | Outcome {
  const { visit, page } = item;
  const { drop, label, relevant, records, fields, links, images, ...wording } = checked(shown, answer);
  if (drop !== undefined) return { visit, reason: 'dropped', detail: drop };
  const judgement = isLabelled ? item.judgement : overruled(item.judgement, label, relevant);
  const isRelevant = judgement.verdict === 'relevant';
  const given = Object.entries({ ...item.fields, ...fields }).filter(([, value]) => (value ?? null) !== null);
  return {
    ...item,
    page: {
      ...page,
      ...wording,
      // It has a mark for each line.
      layout: lineCount(wording.mainText) === lineCount(page.mainText) ? page.layout : '',
      links: withAddresses(links, visit.url),
      images: withAddresses(images, visit.url),
    },
    judgement,
    records: isRelevant ? records : [],
    mentions: isRelevant ? item.mentions : [],
    fields: Object.fromEntries(given) as Fields,
  };
}
