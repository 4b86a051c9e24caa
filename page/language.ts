import { kernel as wordKernel, stage, TEXT } from './word-kernel.js';

/** See kernels/assembly/text/language.ts. */
const kernel = wordKernel as typeof wordKernel & {
  addMarkers(text: number, length: number, language: number): void;
  vote(text: number, length: number): number;
  votesFor(language: number): number;
};

/** The language of a text that does not show one. Every model takes such a page. */
export const UNDETERMINED = 'und';

/** Common words that mark a language written in Latin letters, and are rare in English. */
const MARKERS = {
  en: 'the of and to is that for with are was this from by you have it be or which at not we',
  de: 'der die das und ist nicht mit von zu den ein eine auf fur sich auch dem des im wird sind ich sie bei oder wir',
  fr: 'le la les des et est une dans pour que qui sur pas du au avec sont nous vous ce il aux',
  es: 'el la los las que del una por con para es se como mas pero sus esta muy en',
  pt: 'que nao uma para com os da dos das em um mais pelo pela voce sao foi seu',
  it: 'il di che della per una sono non con del gli nel alla anche delle questo piu',
  nl: 'het een van dat niet voor zijn ook aan maar wordt naar deze bij worden je',
  pl: 'sie nie na jest ze jak przez tym oraz dla od czy jego ale ktore tylko',
  sv: 'och att det som ar pa inte av ett jag har fran',
  da: 'og det som er pa ikke af til jeg har fra skal',
  cs: 'se na je ze jsou nebo jako podle ktery take byl jsem',
  fi: 'ja ei etta oli ovat myos mutta kun joka tama seka voi',
  tr: 'bir ve bu icin ile olarak daha cok olan gibi sonra kadar',
  id: 'yang dan di dengan untuk dari ini itu tidak dalam pada akan',
  vi: 'cua va cac nhung trong khong duoc mot nguoi cho voi nay',
};

const LANGUAGES = Object.keys(MARKERS);
Object.values(MARKERS).forEach((markers, language) => kernel.addMarkers(TEXT, stage(markers), language));

/** Other scripts: the language taken for each, its letters, and how many of them make a word. */
const SCRIPTS: readonly (readonly [string, RegExp, number])[] = [
  ['zh', /\p{Script=Han}+/gu, 1.6],
  ['ja', /[\u3041-\u30fa]+/g, 0.5],
  ['ko', /\p{Script=Hangul}+/gu, 2],
  ['ru', /\p{Script=Cyrillic}+/gu, 6],
  ['el', /\p{Script=Greek}+/gu, 6],
  ['ar', /\p{Script=Arabic}+/gu, 5],
  ['he', /\p{Script=Hebrew}+/gu, 5],
  ['hi', /\p{Script=Devanagari}+/gu, 5],
  ['th', /\p{Script=Thai}+/gu, 5],
];
const OTHER_SCRIPT = /[\u0370-\u1cff\u3041-\ud7ff]/;
const BEFORE_OTHER_SCRIPTS = /[^\u0370-\uffff]+/g;
const LEAST_PER_WORD = Math.min(...SCRIPTS.map(([, , perWord]) => perWord));
const LATIN_WORD = /[a-z\u00c0-\u024f]{2,}/gi;

const SAMPLES = 4;
const SAMPLE_LENGTH = 400;
/** A wrong guess keeps a page out of the collection, so a language other than English needs this many markers. */
const LEAST_MARKERS = 4;

/** Pieces from all through a text, so that its menus do not speak for it. */
function sample(text: string): string {
  if (text.length <= SAMPLES * SAMPLE_LENGTH) return text;
  let pieces = '';
  for (let piece = 0; piece < SAMPLES; piece++) {
    const start = Math.floor(((piece + 0.5) * text.length) / SAMPLES - SAMPLE_LENGTH / 2);
    pieces += `${text.slice(start, start + SAMPLE_LENGTH)} `;
  }
  return pieces;
}

/** Counting stops at `enough`. */
function latinWordsIn(text: string, enough: number): number {
  let words = (LATIN_WORD.lastIndex = 0);
  while (words < enough && LATIN_WORD.test(text)) words++;
  return words;
}

/** A script is looked for only while enough letters are left for it to have the most words. */
function byScript(text: string): string | undefined {
  let left = text.replace(BEFORE_OTHER_SCRIPTS, '').length;
  let best = { language: undefined as string | undefined, words: latinWordsIn(text, left / LEAST_PER_WORD) };
  for (const [language, letters, perWord] of SCRIPTS) {
    if (left / perWord <= best.words) continue;
    const found = text.length - text.replace(letters, '').length;
    if (found / perWord > best.words) best = { language, words: found / perWord };
    left -= found;
  }
  return best.language;
}

function byMarkers(text: string): string | undefined {
  const leader = kernel.vote(TEXT, stage(text));
  const most = kernel.votesFor(leader);
  const english = kernel.votesFor(0);
  if (most >= LEAST_MARKERS && most > 1.5 * english) return LANGUAGES[leader];
  return english >= 2 ? 'en' : undefined;
}

/** A text's language as an ISO 639 code. Sites often declare one wrongly, so `declared` counts only where the text is silent. */
export function detectLanguage(text: string, declared = ''): string {
  const sampled = sample(text);
  return (
    (OTHER_SCRIPT.test(sampled) ? byScript(sampled) : undefined) ??
    byMarkers(sampled) ??
    /^[a-z]{2}\b/.exec(declared.trim().toLowerCase().replace('_', '-'))?.[0] ??
    UNDETERMINED
  );
}
