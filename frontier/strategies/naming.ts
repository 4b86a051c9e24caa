/** What a link calls its target, and what the topic model makes of that. */
import type { Place } from '../../learn/features/shape.js';
import type { Guide } from '../../learn/links/guide.js';
import { squash } from '../../learn/links/logistic.js';
import { pathText, wordsOf } from '../../learn/links/words.js';
import { pageKey } from '../evidence.js';

export type Figures = readonly number[];

const ENDING = /[a-z]{3}\b(?<=[a-z]{5})/g;
const PLURAL = /\b[a-z]{3,}[^\Wsu]s\b/g;
const EXTENSION = /\.\w+$/;

let slots = 0;

const singularOf = (plural: string): string => plural.replace(/ies$/, 'y').replace(/(?<=ss|ch|sh|x)es$|(?<!s)s$/, '');

/** The weight of a text's most telling word, or 0 if none is for the topic. */
function keyOf(guide: Guide, text: string): number {
  const words = wordsOf(text);
  let most = 0;
  for (let at = 0; at < words.length; at++) most = Math.max(most, guide.weightOf(words[at]));
  return squash(most);
}

/** An anchor and an address. The links to a URL mostly have the same anchor, and then share one of these. */
export class Naming {
  /** The anchor's. */
  readonly words: readonly number[];
  readonly opinion: number;
  /** The weight of the most telling word in the anchor or the address's last step, and of the most telling plural. */
  readonly keyWord: number;
  readonly keyPlural: number;
  /** What `oncePerNaming` has worked out. */
  readonly figures = new Array<Figures | undefined>(slots);
  #endings: readonly number[] | undefined;
  #spellingOpinion: number | undefined;

  constructor(
    readonly guide: Guide,
    readonly place: Place,
    readonly anchor: string,
  ) {
    const name = `${anchor.toLowerCase()} ${pathText(place.steps.at(-1) ?? '').replace(EXTENSION, '')}`;
    const plurals = name.match(PLURAL);
    this.words = wordsOf(anchor);
    this.opinion = guide.opinionOf(this.words);
    this.keyWord = keyOf(guide, name);
    this.keyPlural = plurals ? keyOf(guide, plurals.map(singularOf).join(' ')) : 0;
  }

  get addressWords(): readonly number[] {
    return wordsOf(pathText(this.place.path));
  }

  /** Hashes of the last letters of the anchor's longer words, which tell a disease from a mineral. */
  get endings(): readonly number[] {
    return (this.#endings ??= this.anchor.toLowerCase().match(ENDING)?.map(pageKey) ?? []);
  }

  get spellingOpinion(): number {
    return (this.#spellingOpinion ??= squash(this.guide.judgeSpelling(this.place, this.anchor)));
  }
}

/** Remembers a function's figures for each naming. */
export function oncePerNaming(work: (naming: Naming) => Figures): (naming: Naming) => Figures {
  const slot = slots++;
  return (naming) => (naming.figures[slot] ??= work(naming));
}
