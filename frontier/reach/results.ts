/** Which links on a page of results are results. */
import type { SearchForm } from '../../schemas/form.js';
import type { Link } from '../../schemas/page.js';
import { placeOf } from '../../page/deep/submission.js';

/** Where one script serves a whole site, such a parameter makes its address that of a document. */
const NAMES_A_DOCUMENT = /(^|[_-])(id|doc|item|record|article|post|topic|thread)|[a-z](Id|ID)$|^[a-z]id$/;

/** Whether a link asks the form again: with another order, filter or term. There is no end to those. */
function asksAgain(url: string, page: string, { action, box, fields }: SearchForm): boolean {
  if (placeOf(url) !== placeOf(action) && placeOf(url) !== placeOf(page)) return false;
  const names = [...new URL(url).searchParams.keys()];
  const isOwn = (name: string): boolean => fields.some((field) => field.name === name);
  return (
    names.some((name) => (box ? name === box : isOwn(name))) &&
    !names.some((name) => !isOwn(name) && NAMES_A_DOCUMENT.test(name))
  );
}

export const withoutSearches = (links: readonly Link[], page: string, forms: readonly SearchForm[]): Link[] =>
  links.filter(({ url }) => url !== page && !forms.some((form) => asksAgain(url, page, form)));
