import type { SearchForm } from '../../schemas/form.js';
import { isOutcome, type Outcome, type Scored } from '../../schemas/topics.js';
import { isSameSite, isWithinAny } from './domains.js';
import { placeOf } from '../../page/deep/submission.js';
import { hostOf } from '../../web/url.js';
import { pageKey } from '../evidence.js';
import type { Ledger } from '../ledger.js';
import type { Scout } from '../scout.js';
import { learnWords, nextStep, startProbe, type Probe } from './probe.js';
import { keyOf, Prober } from './prober.js';
import { addressOf } from './queries.js';
import { withoutSearches } from './results.js';
import { isTrusted } from './standing.js';

const MAX_FORMS_A_HOST = 3;
const MAX_MENU_LINKS = 300;
const MAX_HELD = 100_000;
/** A word from the title of the form's page is tried after any that a relevant page had. */
const TITLE_WEIGHT = 0.5;

/** Decides which search forms are submitted. Those on a host that is not yet trusted are kept until it is. */
export class FormScout implements Scout {
  readonly prober: Prober;
  /** What needs no second look: the keys of forms, and trusted hosts. Forgetting one only repeats the look. */
  readonly #seen = new Set<string>();

  /** `postTo` holds the domains to which forms may be posted. */
  constructor(
    private readonly ledger: Ledger,
    private readonly postTo: readonly string[],
  ) {
    this.prober = new Prober(ledger);
  }

  see(item: Scored | Outcome): Scored | Outcome {
    if (isOutcome(item)) return this.prober.hear(item);
    const { visit, leads } = item;
    const host = hostOf(visit.url);
    if (visit.purpose === 'search') {
      const forms = [...leads.searchForms, ...this.ledger.notes.list<Probe>(host, 'probe').map(([, { form }]) => form)];
      item = { ...item, links: withoutSearches(item.links, visit.url, forms) };
    }
    const heard = this.prober.hear(item);
    for (const form of leads.searchForms) this.#meet(form, item, host);
    if (isTrusted(this.ledger, host) && this.#isNew(host)) {
      for (const [key, probe] of this.ledger.notes.list<Probe>(host, 'form')) {
        this.ledger.notes.delete(host, 'form', key);
        this.#start(probe);
      }
    }
    return heard;
  }

  #meet(form: SearchForm, { visit, links, title, keywords }: Scored, host: string): void {
    // The other forms on a page of results narrow those results.
    const isResults = visit.purpose === 'search';
    if (isResults && (placeOf(form.action) !== placeOf(visit.url) || this.ledger.notes.list(host, 'probe').length > 0))
      return;
    if (!this.#isNew(`${host} ${keyOf(form)}`) || !isSameSite(hostOf(form.action), host)) return;

    const menus = isResults ? [] : links.slice(0, MAX_MENU_LINKS).map(({ url }) => pageKey(url));
    const probe = startProbe({ form, from: visit.url, depth: visit.depth, menus });
    learnWords(probe, keywords);
    learnWords(probe, title.toLowerCase().match(/\p{L}{4,20}|\p{Script=Han}{2,3}/gu) ?? [], TITLE_WEIGHT);
    if (isResults || isTrusted(this.ledger, host)) this.#start(probe);
    else if (this.ledger.notes.list(host, 'form').length < MAX_FORMS_A_HOST)
      this.ledger.notes.set(host, 'form', keyOf(form), probe);
  }

  #start(probe: Probe): void {
    const { form, from, depth } = probe;
    const host = hostOf(form.action);
    if (form.method === 'POST' && !isWithinAny(host, this.postTo)) return;
    if (this.ledger.isOurs(host)) {
      const keys = this.ledger.notes.list(host, 'probe').map(([key]) => key);
      if (keys.length < MAX_FORMS_A_HOST && !keys.includes(keyOf(form))) this.prober.advance(probe);
      return;
    }
    // The frontier that owns the host goes on from the form on the page of results.
    const query = nextStep(probe, this.prober.topic);
    const url = typeof query === 'object' && addressOf(form, query);
    if (url) this.ledger.want({ url, origin: 'form', from, depth, purpose: 'search', worth: 0.5 });
  }

  #isNew(key: string): boolean {
    if (this.#seen.size >= MAX_HELD) this.#seen.clear();
    return this.#seen.size < this.#seen.add(key).size;
  }
}
