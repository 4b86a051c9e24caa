/** A page that answers a search. */
import type { Form } from '../../schemas/form.js';
import type { Page } from '../../schemas/page.js';
import { placeOf, submissionOf, withEncodedQuery } from './submission.js';
import { normalizeUrl, pathOf, splitPost } from '../../web/url.js';
import { treeOf } from '../tree.js';
import { anchorsIn } from './anchors.js';
import { actionOf, fill, type Setting } from './fill.js';
import { IDEAS } from './next-link.js';
import { pagingOf } from './paging.js';
import { isButton, isRuledOut, saysSearch } from './search-form.js';

/** Sites that search by POST often page by a button, in a form that goes where the search went. */
function nextByButton(forms: readonly Form[], setting: Setting): string {
  for (const form of forms) {
    const action = actionOf(form, setting);
    if (!action || placeOf(action) !== placeOf(setting.url) || isRuledOut(form)) continue;
    const buttons = form.controls.filter((control) => isButton(control) && !control.disabled);
    const alone = buttons.length === 1 && form.text.length < 30 ? form.text : '';
    const button = buttons.find(({ name, value, hints }) =>
      IDEAS.next.test(`${name} ${value} ${hints} ${alone}`.toLowerCase()),
    );
    if (button) return submissionOf(fill(form, action, setting, button));
  }
  return '';
}

/** Some sites answer a search that has one match with a redirect to it. A list has words in its query, or says what it is. */
const isList = ({ url, title }: Page): boolean =>
  splitPost(url).length > 1 ||
  /\?.*=[^&=]*[^\d&]|\?.*=(&|$)|results/i.test(url) ||
  saysSearch(`${pathOf(url)} ${title}`);

/** Finds the next page, and leaves the links to the list's own pages out of the page's. */
export function asResults(page: Page, html: Buffer, forms: readonly Form[], setting: Setting): Page {
  const resolve = (href: string): string | undefined =>
    normalizeUrl(withEncodedQuery(href, setting.encoding), setting.base);
  const { next, pages } = pagingOf(anchorsIn(treeOf(html), resolve), page.url);
  if (!isList(page) && !next) return page;
  return {
    ...page,
    kind: 'listing',
    links: page.links.filter(({ url }) => !pages.has(url)),
    leads: { ...page.leads, next: next || nextByButton(forms, setting) },
  };
}
