import { Words } from './words.js';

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
const LANGUAGES_OF_WORD = new Map<number, number[]>();
Object.values(MARKERS).forEach((markers, language) => {
  for (const hash of new Words(markers).hashes()) {
    LANGUAGES_OF_WORD.set(hash | 0, [...(LANGUAGES_OF_WORD.get(hash | 0) ?? []), language]);
  }
});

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

function byScript(text: string): string | undefined {
  let best = { language: undefined as string | undefined, words: text.match(LATIN_WORD)?.length ?? 0 };
  for (const [language, letters, perWord] of SCRIPTS) {
    const words = (text.length - text.replace(letters, '').length) / perWord;
    if (words > best.words) best = { language, words };
  }
  return best.language;
}

function byMarkers(text: string): string | undefined {
  const votes = new Array<number>(LANGUAGES.length).fill(0);
  const words = new Words(text);
  const counts = words.counts();
  const hashes = words.hashes();
  for (let word = 0; word < words.length; word++) {
    const languages = counts[word] > 0 && LANGUAGES_OF_WORD.get(hashes[word] | 0);
    if (languages) for (const language of languages) votes[language]++;
  }
  const most = Math.max(...votes);
  const [english] = votes;
  if (most >= LEAST_MARKERS && most > 1.5 * english) return LANGUAGES[votes.indexOf(most)];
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
