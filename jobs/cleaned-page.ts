/** A page as `clean` gives it to the user. */
import { toMarkdown } from '../page/markdown.js';
import type { Page } from '../schemas/page.js';

export interface CleanExtras {
  /** Also give the main text as Markdown. */
  readonly markdown?: boolean;
  /** Also give all the visible text, boilerplate included. */
  readonly fullText?: boolean;
  /** Also repair each page into well-formed XHTML. */
  readonly xhtml?: boolean;
}

export interface CleanedPage extends Omit<
  Page,
  'url' | 'text' | 'mainText' | 'layout' | 'isBare' | 'leads' | 'refresh'
> {
  /** The main text. */
  readonly text: string;
  readonly markdown?: string;
  readonly fullText?: string;
  readonly xhtml?: string;
}

export function cleanedPageOf({ page, xhtml }: { page: Page; xhtml?: string }, extras: CleanExtras): CleanedPage {
  const { kind, title, headline, author, date, language, canonical, licence, optOuts, nofollow } = page;
  const { meta, headings, mainText, images, links } = page;
  return {
    ...{ kind, title, headline, author, date, language, canonical, licence, optOuts, nofollow },
    ...{ meta, headings, text: mainText, images, links },
    ...(extras.markdown && { markdown: toMarkdown(page) }),
    ...(extras.fullText && { fullText: page.text }),
    ...(xhtml && { xhtml }),
  };
}
