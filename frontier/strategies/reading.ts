/** Links' words, and what the topic model makes of them. Each link is read once, however often it is scored. */
import { placeOf } from '../../learn/features/shape.js';
import type { Guide } from '../../learn/links/guide.js';
import { wordsOf } from '../../learn/links/words.js';
import type { InLink } from '../../store/request-table.js';
import type { Candidate } from './link-scorer.js';
import { Naming, type Figures } from './naming.js';

const ADDRESS_READ = 300;
/** A URL's reading is kept until between this many others, and twice as many, have been used since. */
const READINGS_KEPT = 12_000;

let slots = 0;

export class LinkReading {
  readonly context: readonly number[];
  readonly contextOpinion: number;
  /** What `oncePerLink` has worked out. */
  readonly figures = new Array<Figures | undefined>(slots);

  constructor(
    readonly link: InLink,
    readonly naming: Naming,
  ) {
    this.context = link.context === link.anchor ? naming.words : wordsOf(link.context);
    this.contextOpinion = naming.guide.opinionOf(this.context);
  }
}

/** Remembers a function's figures for each link. */
export function oncePerLink(work: (reading: LinkReading) => Figures): (reading: LinkReading) => Figures {
  const slot = slots++;
  return (reading) => (reading.figures[slot] ??= work(reading));
}

const isSame = (a: InLink, b: InLink): boolean =>
  a === b || (a.from === b.from && a.relevance === b.relevance && a.context === b.context && a.anchor === b.anchor);

function readEach(guide: Guide, url: string, links: readonly InLink[], known: readonly LinkReading[]): LinkReading[] {
  let others = known;
  return links.map((link) => {
    const same = known.find((other) => isSame(other.link, link));
    if (same) return same;
    const twin = others.find(({ naming }) => naming.anchor === link.anchor);
    const place = others.at(0)?.naming.place ?? placeOf(url.slice(0, ADDRESS_READ));
    const reading = new LinkReading(link, twin?.naming ?? new Naming(guide, place, link.anchor));
    if (others.length === 0) others = [reading];
    return reading;
  });
}

/** What a URL's best links say together. */
export class Reading {
  readonly each: readonly LinkReading[];
  readonly best: LinkReading;
  /** The highest among the links, but for the contexts, whose mean it is. */
  readonly anchorOpinion: number = -Infinity;
  readonly contextOpinion: number = 0;
  readonly keyWord: number = 0;
  readonly keyPlural: number = 0;

  /** `known` holds earlier readings of links to the URL. */
  constructor(
    guide: Guide,
    url: string,
    readonly links: readonly InLink[],
    known: readonly LinkReading[],
  ) {
    this.each = readEach(guide, url, links, known);
    this.best = this.each[0];
    for (const reading of this.each) {
      this.anchorOpinion = Math.max(this.anchorOpinion, reading.naming.opinion);
      this.contextOpinion += reading.contextOpinion / links.length;
      this.keyWord = Math.max(this.keyWord, reading.naming.keyWord);
      this.keyPlural = Math.max(this.keyPlural, reading.naming.keyPlural);
    }
  }
}

/** The topic, as strategies are given it. */
export class Reader {
  /** By URL, so that the ledger and the link graph share them. */
  #newer = new Map<string, Reading>();
  #older = new Map<string, Reading>();
  #guide?: Guide;

  /** A crawl of seeds alone never needs the guide, so it is made when it is first asked for. */
  constructor(private readonly makeGuide: () => Guide) {}

  get guide(): Guide {
    return (this.#guide ??= this.makeGuide());
  }

  /** There must be a link. */
  read({ url, links }: Pick<Candidate, 'url' | 'links'>): Reading {
    const newer = this.#newer.get(url);
    if (newer?.links === links) return newer;
    const earlier = newer ?? this.#older.get(url);
    const reading = earlier?.links === links ? earlier : new Reading(this.guide, url, links, earlier?.each ?? []);
    if (this.#newer.size >= READINGS_KEPT) [this.#older, this.#newer] = [this.#newer, new Map<string, Reading>()];
    this.#newer.set(url, reading);
    return reading;
  }
}

export function meanOf<T>(items: readonly T[], valueOf: (item: T) => number): number {
  let sum = 0;
  for (const item of items) sum += valueOf(item);
  return sum / (items.length || 1);
}
