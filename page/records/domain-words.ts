import { segment } from '../chinese.js';
import { Words } from '../words.js';

const stemsOf = (text: string, segmented: boolean): string =>
  ` ${new Words(segmented ? segment(text) : text, { segmented }).terms().toString('latin1')}`;

/**
 * Makes the test of whether a text has one of a domain's words or phrases, whatever its case, inflection or script.
 * Chinese is segmented, so 供应 is not found in 供应链. That is slow, and is done only where the characters are there.
 */
export function holdsAnyOf(words: readonly string[]): (text: string) => boolean {
  const forms = words.map((word) => ({ characters: stemsOf(word, false), segments: stemsOf(word, true) }));
  return (text) => {
    const characters = stemsOf(text, false);
    const present = forms.filter((form) => characters.includes(form.characters));
    if (present.length === 0) return false;
    const segments = stemsOf(text, true);
    return present.some((form) => segments.includes(form.segments));
  };
}
