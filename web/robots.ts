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
  /** Each agent's Crawl-delay, in seconds. */
  readonly agents: Map<string, number>;
  readonly rules: Rule[];
  closed: boolean;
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

/**
 * Only a rule ends a run of User-agent lines, as the RFC has it. A Crawl-delay is outside the RFC, and is meant for the
 * agents named just above it.
 */
function groupsOf(text: string): Group[] {
  const groups: Group[] = [];
  let named: string[] = [];
  let previous = '';
  for (const line of text.split(/[\r\n]+/)) {
    const [, key, rest = ''] = /^\s*(user[- ]?agent|allow|disallow|crawl-delay)\b\s*:?([^#]*)/i.exec(line) ?? [];
    const [name, value] = [key?.toLowerCase().replace(/^user.*/, 'agent'), rest.trim()];
    if (name === 'agent') {
      if (groups.at(-1)?.closed ?? true) groups.push({ agents: new Map(), rules: [], closed: false });
      if (previous !== 'agent') named = [];
      named.push(/^\*(?!\S)|^[a-z_-]*/.exec(value.toLowerCase())![0]);
      groups.at(-1)!.agents.set(named.at(-1)!, 0);
    }
    const group = groups.at(-1);
    if (!name || !group) continue;
    if (name === 'crawl-delay') for (const agent of named.splice(0)) group.agents.set(agent, parseFloat(value) || 0);
    else if (name !== 'agent') {
      if (value) group.rules.push(ruleOf(name === 'allow', value));
      group.closed = true;
    }
    previous = name;
  }
  return groups;
}

/** The `Sitemap` lines, which belong to no group, as written. */
export const sitemapsIn = (text: string): string[] =>
  Array.from(text.matchAll(/^[ \t]*site-?map[ \t]*:[ \t]*([^\s#]+)/gim), ([, address]) => address);

/** What one robots.txt asks of one crawler. */
export class RobotsRules {
  readonly delayMs: number;
  /** The longest first, and of equals the one that allows. */
  readonly #rules: readonly Rule[];

  constructor(text: string, agent = PRODUCT_TOKEN) {
    const groups = groupsOf(text);
    const name = groups.some(({ agents }) => agents.has(agent.toLowerCase())) ? agent.toLowerCase() : '*';
    const binding = groups.filter(({ agents }) => agents.has(name));
    this.#rules = binding
      .flatMap(({ rules }) => rules)
      .sort((a, b) => b.length - a.length || Number(b.allow) - Number(a.allow));
    this.delayMs = 1000 * binding.reduce((most, { agents }) => Math.max(most, agents.get(name)!), 0);
  }

  /** `path` includes the query. */
  allows(path: string): boolean {
    if (this.#rules.length === 0 || path === '/robots.txt') return true;
    const spelt = canonical(path);
    return this.#rules.find((rule) => matches(rule, spelt))?.allow ?? true;
  }
}
