import { NO_LEADS } from '../schemas/form.js';
import type { Page } from '../schemas/page.js';
import { isOutcome, NO_SOURCE, type Cleaned, type Outcome, type Response, type Visit } from '../schemas/topics.js';
import { barrierOf } from './barriers.js';
import { leadsOf } from './deep/leads.js';
import { writingOf } from './deep/writing.js';
import { withHeaders } from './headers.js';
import { readAddressList, readXmlListing } from './listing.js';
import { readDocument, readPlainText } from './read.js';
import { sourceOf, type Source } from './source.js';

function readWebPage({ utf8, encoding }: Source, { url, purpose }: Visit): Page | Promise<Page> {
  const document = readDocument(utf8, url);
  const forms = document.forms();
  const setting = { url, base: document.base, encoding, language: writingOf(document.page) };
  const leads = leadsOf(forms, document.feeds, setting);
  const page = leads === NO_LEADS ? document.page : { ...document.page, leads };
  const barrier = barrierOf(page, forms);
  // "Nothing found" is a fair answer to a search.
  if (purpose === 'search' && (!barrier || barrier === 'soft-404'))
    return import('./deep/results.js').then(({ asResults }) => asResults(page, utf8, forms, setting));
  return barrier ? { ...page, kind: barrier } : page;
}

/** The readers of the rarer formats are loaded when they are first needed. */
function pageIn(source: Source, visit: Visit): Page | Promise<Page | Omit<Outcome, 'visit'>> {
  switch (source.format) {
    case 'html':
      return readWebPage(source, visit);
    case 'plain':
      return readPlainText(source.utf8.toString(), visit.url);
    case 'pdf':
      return import('./pdf.js').then(({ readPdf }) => readPdf(source.utf8, visit.url));
    case 'xml-listing':
      return readXmlListing(source.utf8.toString(), visit.url);
    case 'address-list':
      return readAddressList(source.utf8.toString(), visit.url);
  }
}

export async function readSource(source: Source, { visit, head }: Response): Promise<Cleaned | Outcome> {
  const read = await pageIn(source, visit);
  if ('reason' in read) return { visit, ...read };
  // Many sites answer any address with their home page.
  if (visit.purpose === 'guess' && read.kind !== 'listing')
    return { visit, reason: 'unsupported-type', detail: 'not a sitemap' };
  let page = withHeaders(read, head);
  if (page.nofollow) page = { ...page, leads: NO_LEADS };
  // To follow a challenge's links would be to work around it.
  if (page.kind === 'challenge') page = { ...page, leads: NO_LEADS, links: [], refresh: '' };
  return { visit, contentHash: source.contentHash, page, source: NO_SOURCE };
}

/** The page in a response, or why there is none. */
export async function readResponse(response: Response): Promise<Cleaned | Outcome> {
  const source = sourceOf(response);
  return isOutcome(source) ? source : readSource(source, response);
}
