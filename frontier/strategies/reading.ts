/** A link's words, and what the topic model makes of them. Each link is read once, however often it is scored. */
import { placeOf, type Place } from '../../learn/features/shape.js';
import { RARE, type Guide } from '../../learn/links/guide.js';
import { squash } from '../../learn/links/logistic.js';
import { pathText, wordsOf } from '../../learn/links/words.js';
import type { InLink } from '../../store/request-table.js';
import { pageKey } from '../evidence.js';

/** Puts a link's opinion on about the scale of log odds. */
const OPINION_SCALE = 17;
const ENDING = /[a-z]{3}\b(?<=[a-z]{5})/g;
const PLURAL = /\b[a-z]{3,}[^\Wsu]s\b/g;
const EXTENSION = /\.\w+$/;
const ADDRESS_READ = 300;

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
  readonly anchorOpinion: number;
  readonly contextOpinion: number;
  /** The weight of the most telling word in the anchor or the address's last step, and of the most telling plural. */
  readonly keyWord: number;
  readonly keyPlural: number;
  readonly place: Place;
  /** What `oncePerLink` has worked out. */
  readonly figures: (readonly number[] | undefined)[] = new Array<undefined>(slots);

  constructor(
    readonly guide: Guide,
    url: string,
    readonly link: InLink,
  ) {
    this.place = placeOf(url.slice(0, ADDRESS_READ));
    const name = `${link.anchor.toLowerCase()} ${pathText(this.place.steps.at(-1) ?? '').replace(EXTENSION, '')}`;
    const plurals = name.match(PLURAL);
    const best = (words: readonly number[]): number =>
      squash(
        Math.max(
          0,
          mostOf(words, (word) => guide.weightOf(word)),
        ),
      );
    this.anchor = wordsOf(link.anchor);
    this.context = link.context === link.anchor ? this.anchor : wordsOf(link.context);
    this.anchorOpinion = opinionOf(guide, this.anchor);
    this.contextOpinion = opinionOf(guide, this.context);
    this.keyWord = best(wordsOf(name));
    this.keyPlural = plurals ? best(wordsOf(plurals.map(singularOf).join(' '))) : 0;
  }

  get address(): readonly number[] {
    return wordsOf(pathText(this.place.path));
  }

  /** Hashes of the last letters of the anchor's longer words, which tell a disease from a mineral. */
  get endings(): readonly number[] {
    return endingsOf(this);
  }

  get spellingOpinion(): number {
    return spellingOf(this)[0];
  }
}

/** Remembers a function's figures for each link. */
export function oncePerLink(work: (reading: Reading) => readonly number[]): (reading: Reading) => readonly number[] {
  const slot = slots++;
  return (reading) => (reading.figures[slot] ??= work(reading));
}

const endingsOf = oncePerLink(({ link }) => link.anchor.toLowerCase().match(ENDING)?.map(pageKey) ?? []);
const spellingOf = oncePerLink(({ guide, place, link }) => [squash(guide.judgeSpelling(place, link.anchor))]);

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
