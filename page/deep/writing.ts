/** Dowser folds Chinese to simplified characters, but a site must be asked in its own. */
import { createRequire } from 'node:module';
import type { Page } from '../../schemas/page.js';
import { simplify } from '../chinese.js';

const TRADITIONAL = 'zh-Hant';
const SAMPLE_LENGTH = 300;
/** About a third of the characters in traditional text have a simplified form. */
const TRADITIONAL_SHARE = 0.1;

export function writingOf({ language, text }: Page): string {
  if (language !== 'zh') return language;
  const han = text.slice(0, SAMPLE_LENGTH).match(/\p{Script=Han}/gu) ?? [];
  const traditional = han.filter((character) => simplify(character) !== character);
  return traditional.length > TRADITIONAL_SHARE * han.length ? TRADITIONAL : language;
}

let toTraditional: ((text: string) => string) | undefined;

export function spellFor(writing: string, term: string): string {
  if (writing !== TRADITIONAL) return term;
  type OpenCc = { Converter(options: { from: string; to: string }): (text: string) => string };
  toTraditional ??= (createRequire(import.meta.url)('opencc-js/cn2t') as OpenCc).Converter({ from: 'cn', to: 'tw' });
  return toTraditional(term);
}
