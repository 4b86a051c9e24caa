/** The Robots Exclusion Protocol, RFC 9309, and the common Crawl-delay line. */
import { isUtf8 } from 'node:buffer';
import { decodeBuffer } from 'encoding-sniffer';
import { normalizeEscapes } from './url.js';

export const PRODUCT_TOKEN = 'Dowser';
/** The RFC asks for at least 500 KiB to be read. */
const MAX_ROBOTS_BYTES = 512 * 1024;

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

const escaped = (bytes: Buffer | string): string =>
  Buffer.from(bytes).toString('hex').toUpperCase().replace(/../g, '%$&');

/** A path as a pattern's literal parts spell it: `*` and `$` are escaped, as is what a browser escapes only at times. */
const asWritten = (path: string): string =>
  path
    .replace(/[*$"<>`{}']/g, escaped)
    .replace(/%[\da-f]{2}/g, (escape) => escape.toUpperCase())
    .replace(/%(7E|2D|2E|5F)/g, normalizeEscapes);

function ruleOf(allow: boolean, pattern: string): Rule {
  const anchored = pattern.endsWith('$');
  const written = (anchored ? pattern.slice(0, -1) : pattern)
    .split('*')
    .map((part) => asWritten(part.replace(/[^!-~]+/gu, escaped)));
  const parts = written.map(normalizeEscapes);
  return { allow, parts: allow ? written : parts, anchored, length: parts.join('*').length + Number(anchored) };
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
    const [, key, rest = ''] = /^[ \t]*(user[- ]?agent|allow|disallow|crawl-delay)\b\s*:?([^#]*)/i.exec(line) ?? [];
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

/** A robots.txt as text. It is UTF-16 only by its byte-order mark, and bytes that are not UTF-8 become escapes. */
export function decodeRobots(bytes: Buffer): string {
  // Half a rule may say more than the whole does.
  const read = bytes.length > MAX_ROBOTS_BYTES ? bytes.subarray(0, bytes.lastIndexOf(10, MAX_ROBOTS_BYTES) + 1) : bytes;
  const spelt = read.toString('latin1');
  if (/^(\xff\xfe|\xfe\xff)/.test(spelt)) return decodeBuffer(read);
  // Editors leave a part of UTF-8's mark, too.
  const unmarked = spelt.replace(/^\xef(\xbb\xbf?)?/, '').replaceAll('\0', '');
  return unmarked.replace(/[\x80-\xff]+/g, (run) => {
    const sequence = Buffer.from(run, 'latin1');
    return isUtf8(sequence) ? sequence.toString() : escaped(sequence);
  });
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

  /**
   * `path` includes the query, and is escaped as it will be sent. Crawlers differ on whether `%62` is the letter `b`, so the
   * careful reading is taken: it is for a Disallow, and is not for an Allow.
   */
  allows(path: string): boolean {
    if (this.#rules.length === 0 || path === '/robots.txt') return true;
    const written = asWritten(path);
    const normal = normalizeEscapes(written);
    return this.#rules.find((rule) => matches(rule, rule.allow ? written : normal))?.allow ?? true;
  }
}
