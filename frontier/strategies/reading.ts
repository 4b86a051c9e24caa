/** A link's words, and what the topic model makes of them. Each link is read once, however often it is scored. */
import { RARE, type Guide } from '../../learn/links/guide.js';
import { squash } from '../../learn/links/logistic.js';
import { pathText, wordsOf } from '../../learn/links/words.js';
import type { InLink } from '../../store/request-table.js';
import { pageKey } from '../evidence.js';

/** Puts a link's opinion on about the scale of log odds. */
const OPINION_SCALE = 17;
const ENDING = /(?<=[a-z]{2})[a-z]{3}\b/g;
const PLURAL = /\b[a-z]{3,}[^\Wsu]s\b/g;
const LAST_STEP = /([^/]*?)(\.\w+)?(\/((index|home|welcome|default)\.\w+)?)?$/;

let slots = 0;

const singularOf = (plural: string): string => plural.replace(/ies$/, 'y').replace(/(?<=ss|ch|sh|x)es$|(?<!s)s$/, '');

/** As a cosine with the model's weights, damped for a text of few words. */
export function opinionOf(guide: Guide, words: readonly number[]): number {
  let [sum, squares] = [0, (RARE - 1) ** 2];
  for (const word of words) {
    sum += guide.weightOf(word);
    squares += (guide.rarityOf(word) ?? RARE - 1) ** 2;
  }
  return squash((OPINION_SCALE * sum) / Math.sqrt(squares));
}

export class Reading {
  readonly anchor: readonly number[];
  readonly context: readonly number[];
  /** Hashes of the last letters of the anchor's longer words, which tell a disease from a mineral. */
  readonly endings: readonly number[];
  readonly anchorOpinion: number;
  readonly contextOpinion: number;
  /** The weight of the most telling word in the anchor or the address's last step, and of the most telling plural. */
  readonly keyWord: number;
  readonly keyPlural: number;
  /** What `oncePerLink` has worked out. */
  readonly figures: (readonly number[] | undefined)[] = [];
  #address?: readonly number[];
  #spelling?: number;

  constructor(
    readonly guide: Guide,
    readonly url: string,
    readonly link: InLink,
  ) {
    const anchor = link.anchor.toLowerCase();
    const step = LAST_STEP.exec(pathText(url).slice(-80))![1].toLowerCase();
    const plurals = `${anchor} ${step}`.match(PLURAL)?.map(singularOf).join(' ') ?? '';
    const best = (words: readonly number[]): number =>
      words.reduce((most, word) => Math.max(most, guide.weightOf(word)), 0);
    this.anchor = wordsOf(anchor);
    this.context = link.context === link.anchor ? this.anchor : wordsOf(link.context);
    this.endings = anchor.match(ENDING)?.map(pageKey) ?? [];
    this.anchorOpinion = opinionOf(guide, this.anchor);
    this.contextOpinion = opinionOf(guide, this.context);
    this.keyWord = squash(Math.max(best(this.anchor), best(wordsOf(step))));
    this.keyPlural = squash(best(wordsOf(plurals)));
  }

  get address(): readonly number[] {
    return (this.#address ??= wordsOf(pathText(this.url)));
  }

  get spellingOpinion(): number {
    return (this.#spelling ??= squash(this.guide.judgeSpelling(this.url, this.link.anchor)));
  }
}

/** Remembers a function's figures for each link. */
export function oncePerLink(work: (reading: Reading) => readonly number[]): (reading: Reading) => readonly number[] {
  const slot = slots++;
  return (reading) => (reading.figures[slot] ??= work(reading));
}

/** The topic, as strategies are given it. */
export class Reader {
  readonly #readings = new WeakMap<InLink, Reading>();
  #guide?: Guide;

  /** A crawl of seeds alone never needs the guide, so it is made when it is first asked for. */
  constructor(private readonly makeGuide: () => Guide) {}

  get guide(): Guide {
    return (this.#guide ??= this.makeGuide());
  }

  read(url: string, link: InLink): Reading {
    let reading = this.#readings.get(link);
    if (!reading) this.#readings.set(link, (reading = new Reading(this.guide, url, link)));
    return reading;
  }

  readAll({ url, links }: { readonly url: string; readonly links: readonly InLink[] }): Reading[] {
    return links.map((link) => this.read(url, link));
  }
}

export function meanOf<T>(items: readonly T[], valueOf: (item: T) => number): number {
  let sum = 0;
  for (const item of items) sum += valueOf(item);
  return sum / (items.length || 1);
}

export function mostOf<T>(items: readonly T[], valueOf: (item: T) => number): number {
  let most = items.length > 0 ? -Infinity : 0;
  for (const item of items) most = Math.max(most, valueOf(item));
  return most;
}
