/** The Robots Exclusion Protocol, RFC 9309, and the common Crawl-delay line. */
import { normalizeEscapes } from './url.js';

export const PRODUCT_TOKEN = 'Dowser';
/** The RFC asks for at least 500 KiB to be read. */
export const MAX_ROBOTS_BYTES = 512 * 1024;

interface Rule {
  readonly allow: boolean;
  /** The literal stretches between its `*`s. */
  readonly parts: readonly string[];
  /** It ends with `$`. */
  readonly anchored: boolean;
  readonly length: number;
}

interface Group {
  readonly agents: string[];
  readonly rules: Rule[];
  delaySeconds: number;
}

/** One spelling for a path and a pattern's literal parts, in which `*` and `$` are always escaped. */
function canonical(path: string): string {
  const escape = (characters: string): string => Buffer.from(characters).toString('hex').replace(/../g, '%$&');
  return normalizeEscapes(path.replace(/[^!-~]+|[*$"<>`{}']/gu, escape));
}

function ruleOf(allow: boolean, pattern: string): Rule {
  const anchored = pattern.endsWith('$');
  const parts = (anchored ? pattern.slice(0, -1) : pattern).split('*').map(canonical);
  return { allow, parts, anchored, length: parts.join('*').length + Number(anchored) };
}

/** Takes each part at its first place, which never needs undoing, so no pattern can make matching slow. */
function matches({ parts, anchored }: Rule, path: string): boolean {
  if (!path.startsWith(parts[0])) return false;
  let at = parts[0].length;
  for (let part = 1; part < parts.length; part++) {
    const isEnd = anchored && part === parts.length - 1;
    at = path.indexOf(parts[part], isEnd ? Math.max(at, path.length - parts[part].length) : at);
    if (at < 0) return false;
    at += parts[part].length;
  }
  return !anchored || at === path.length;
}

function groupsOf(text: string): Group[] {
  const groups: Group[] = [];
  let hasRules = true;
  for (const line of text.split(/[\r\n]+/)) {
    const [, key = '', rest = ''] = /^\s*(user[- ]?agent|allow|disallow|crawl-delay)\s*[:\s]([^#]*)/i.exec(line) ?? [];
    const [name, value] = [key.toLowerCase(), rest.trim()];
    if (name.startsWith('user')) {
      if (hasRules) groups.push({ agents: [], rules: [], delaySeconds: 0 });
      groups.at(-1)!.agents.push(/^\*(?!\S)|^[a-z_-]*/.exec(value.toLowerCase())![0]);
      hasRules = false;
    } else if (name && groups.length > 0) {
      const group = groups.at(-1)!;
      if (name === 'crawl-delay') group.delaySeconds = parseFloat(value) || 0;
      else if (value) group.rules.push(ruleOf(name === 'allow', value));
      hasRules ||= name !== 'crawl-delay';
    }
  }
  return groups;
}

/** What one robots.txt asks of one crawler. */
export class RobotsRules {
  readonly delayMs: number;
  /** The longest first, and of equals the one that allows. */
  readonly #rules: readonly Rule[];

  constructor(text: string, agent = PRODUCT_TOKEN) {
    const groups = groupsOf(text);
    const naming = (name: string): Group[] => groups.filter(({ agents }) => agents.includes(name));
    const own = naming(agent.toLowerCase());
    const binding = own.length > 0 ? own : naming('*');
    this.#rules = binding
      .flatMap(({ rules }) => rules)
      .sort((a, b) => b.length - a.length || Number(b.allow) - Number(a.allow));
    this.delayMs = 1000 * binding.reduce((most, { delaySeconds }) => Math.max(most, delaySeconds), 0);
  }

  /** `path` includes the query. */
  allows(path: string): boolean {
    if (this.#rules.length === 0 || path === '/robots.txt') return true;
    const spelt = canonical(path);
    return this.#rules.find((rule) => matches(rule, spelt))?.allow ?? true;
  }
}
