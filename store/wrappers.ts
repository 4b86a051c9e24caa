/** Wrappers on a shelf. What is learned and what people hand in are separate documents, so neither can overwrite the other. */
import { decodeText } from '../page/decode.js';
import { Rules } from '../page/records/rules.js';
import { parseWrapper } from '../page/records/wrapper-checks.js';
import { EVERY_SITE, writeWrapper, type Rule, type Wrapper } from '../page/records/wrapper.js';
import { DowserError } from '../schemas/errors.js';
import type { Shelf } from './shelf.js';

export const LEARNED = 'wrappers';
export const CORRECTIONS = 'corrections';
type Kind = typeof LEARNED | typeof CORRECTIONS;

/** The sites whose rules are held in memory between batches. */
const MAX_SITES = 256;
/** No host has this name, and a shell leaves it alone. */
const EVERY_SITE_NAME = '_all';

const nameOf = (site: string): string => `${site === EVERY_SITE ? EVERY_SITE_NAME : site}.json`;

export const sitesOn = (shelf: Shelf, kind: Kind): string[] =>
  shelf
    .names(kind)
    .flatMap((name) => (name.endsWith('.json') ? name.slice(0, -5) : []))
    .map((site) => (site === EVERY_SITE_NAME ? EVERY_SITE : site));

export function rulesOn(shelf: Shelf, kind: Kind, site: string): Rule[] {
  const content = shelf.get(kind, nameOf(site));
  return content ? parseWrapper(decodeText(Buffer.from(content)), `${kind}/${nameOf(site)}`).rules : [];
}

/** Replaces a site's corrections. With no rules, it has none. */
export const putCorrections = (shelf: Shelf, { site, rules }: Pick<Wrapper, 'site' | 'rules'>): Promise<void> =>
  rules.length > 0
    ? shelf.put(CORRECTIONS, nameOf(site), writeWrapper(site, rules))
    : shelf.remove(CORRECTIONS, nameOf(site));

interface Held {
  readonly rules: Rules;
  stamps?: string;
  /** Its wrapper cannot be read. It may be a person's work in progress, so nothing is written over it. */
  isDamaged: boolean;
}

/** Keeps the sites' rules in step with a shelf, which other threads, processes and people change too. */
export class WrapperStore {
  /** From the least recently used. */
  readonly #sites = new Map<string, Held>();
  readonly #inUse = new Set<string>();
  readonly #complaints = new Set<string>();

  constructor(private readonly shelf: Shelf) {}

  readonly rulesOf = (site: string): Rules => {
    const held = this.#sites.get(site) ?? { rules: new Rules(), isDamaged: false };
    if (!this.#inUse.has(site)) {
      this.#inUse.add(site);
      this.#sites.delete(site);
      this.#sites.set(site, held);
      this.#refresh(site, held);
    }
    return held.rules;
  };

  /** Stores what has been learned. The sites' rules are then looked up anew. */
  async save(): Promise<void> {
    for (const site of this.#inUse) {
      const held = this.#sites.get(site)!;
      if (held.rules.unsaved.size === 0) continue;
      this.#refresh(site, held);
      if (held.isDamaged) continue;
      await this.shelf.put(LEARNED, nameOf(site), writeWrapper(site, held.rules.wrapper));
      held.rules.unsaved.clear();
    }
    this.#inUse.clear();
    for (const site of this.#sites.keys()) if (this.#sites.size > MAX_SITES) this.#sites.delete(site);
  }

  #refresh(site: string, held: Held): void {
    const documents = [
      [LEARNED, site],
      [CORRECTIONS, site],
      [CORRECTIONS, EVERY_SITE],
    ] as const;
    const stamps = documents.map(([kind, name]) => this.shelf.stamp(kind, nameOf(name))).join();
    if (stamps === held.stamps) return;
    const [wrapper, own, general] = documents.map(([kind, name]) => this.#read(kind, name));
    held.rules.load(wrapper ?? [], [...(own ?? []), ...(general ?? [])]);
    Object.assign(held, { stamps, isDamaged: !wrapper });
  }

  /** A slip in a file that someone is editing is no page's fault, and must not cost a crawl its pages. */
  #read(kind: Kind, site: string): Rule[] | undefined {
    try {
      return rulesOn(this.shelf, kind, site);
    } catch (error) {
      if (!(error instanceof DowserError)) throw error;
      if (!this.#complaints.has(error.message))
        console.error(`dowser: ${error.message} It is not used until it is mended.`);
      this.#complaints.add(error.message);
      return undefined;
    }
  }
}
