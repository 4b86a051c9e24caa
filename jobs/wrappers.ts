/** Showing a crawl's wrappers, and taking corrections to them. */
import { parseWrapper } from '../page/records/wrapper-checks.js';
import { EVERY_SITE, isCorrected, siteOf, WRAPPER_VERSION, type Wrapper } from '../page/records/wrapper.js';
import { DowserError } from '../schemas/errors.js';
import type { Shelf } from '../store/shelf.js';
import { CORRECTIONS, LEARNED, putCorrections, rulesOn, sitesOn } from '../store/wrappers.js';
import { parseJson } from './input/json.js';
import { readText } from './input/text.js';
import { withControls } from './folder/open-controls.js';

export interface WrappersOptions {
  readonly dir: string;
  /** A host or an address. All sites unless given. */
  readonly site?: string;
  /** Files with corrected wrappers, to be stored first. */
  readonly correct?: string | readonly string[];
}

/** A site as a person may type it: an address, or a host in any case. */
const siteNamed = (typed: string): string =>
  typed === EVERY_SITE ? typed : siteOf(typed.includes('://') ? typed : `http://${typed}`);

/**
 * Each file's rules become all the corrections that its site has. A rule that is as it was learned is no correction, so
 * a whole wrapper may be handed back with one rule changed.
 */
export async function shelveCorrections(shelf: Shelf, paths: string | readonly string[]): Promise<void> {
  const bySite = new Map<string, Wrapper['rules']>();
  for (const path of [paths].flat()) {
    const wrapper = parseWrapper(await readText(path), path, parseJson);
    const site = siteNamed(wrapper.site);
    bySite.set(site, [...(bySite.get(site) ?? []), ...wrapper.rules.filter(isCorrected)]);
  }
  for (const [site, rules] of bySite) await putCorrections(shelf, { site, rules });
}

/** The sites' wrappers, each with its corrections first. */
export function wrappers({ dir, site, correct }: WrappersOptions): Promise<Wrapper[]> {
  return withControls(dir, async ({ shelf }) => {
    if (correct) await shelveCorrections(shelf, correct);
    const known = [...new Set([...sitesOn(shelf, LEARNED), ...sitesOn(shelf, CORRECTIONS)])].sort();
    const sites = known.filter((one) => site === undefined || one === siteNamed(site));
    if (site !== undefined && sites.length === 0 && !correct)
      throw new DowserError(`${dir} has no wrapper for ${site}. "dowser wrappers --dir ${dir}" lists those it has.`);
    return sites.map((one) => ({
      version: WRAPPER_VERSION,
      site: one,
      rules: [...rulesOn(shelf, CORRECTIONS, one), ...rulesOn(shelf, LEARNED, one)],
    }));
  });
}
