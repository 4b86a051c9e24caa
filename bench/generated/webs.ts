/** The generated webs, each of which strains one thing. */

export interface Web {
  /** How many are crawled. The web has three times as many, so that the frontier keeps growing. */
  readonly pages: number;
  readonly hosts: number;
  /** The first hosts' home pages. */
  readonly seeds: number;
  /** The mean number in a page. One takes about 600 bytes. */
  readonly paragraphs: number;
  readonly language: 'en' | 'zh';
  readonly format: 'html' | 'pdf';
  readonly latencyMs: number;
}

const USUAL: Web = {
  pages: 10_000,
  hosts: 200,
  seeds: 20,
  paragraphs: 14,
  language: 'en',
  format: 'html',
  latencyMs: 0,
};

export const WEBS = {
  usual: USUAL,
  chinese: { ...USUAL, language: 'zh' },
  large: { ...USUAL, pages: 200, hosts: 50, paragraphs: 3400 },
  pdf: { ...USUAL, pages: 1000, paragraphs: 40, format: 'pdf' },
  'one-host': { ...USUAL, hosts: 1, seeds: 1 },
  'many-hosts': { ...USUAL, pages: 100_000, hosts: 100_000, seeds: 100_000, paragraphs: 6 },
  latency: { ...USUAL, hosts: 1000, latencyMs: 200 },
  million: { ...USUAL, pages: 1_000_000, hosts: 10_000, seeds: 5, paragraphs: 6 },
} satisfies Record<string, Web>;

/** A named web, with its numbers of pages and hosts multiplied. */
export function webNamed(name: string, scale = 1): Web {
  if (!Object.hasOwn(WEBS, name))
    throw new Error(`There is no web "${name}". Choose from ${Object.keys(WEBS).join(', ')}.`);
  const web: Web = WEBS[name as keyof typeof WEBS];
  const scaled = (count: number): number => Math.max(Math.round(count * scale), Math.min(count, 100));
  return { ...web, pages: Math.ceil(web.pages * scale), hosts: scaled(web.hosts), seeds: scaled(web.seeds) };
}

const FIRST_ADDRESS = 2 * 250 * 250;

/** Hosts are numbered from 127.2.0.1. */
export function addressOf(host: number): string {
  const number = FIRST_ADDRESS + host;
  return `127.${Math.floor(number / 250 ** 2)}.${Math.floor(number / 250) % 250}.${(number % 250) + 1}`;
}
