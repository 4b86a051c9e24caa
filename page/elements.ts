/** What the kernel is told of HTML's names, and of the words that sites use in their classes and ids. */
import { Mark, Role, Use } from '../kernels/assembly/markup/shared.js';

const list = (names: string): string[] => names.trim().split(/\s+/);

// prettier-ignore
export const REPORTED = [
  'a', 'area', 'base', 'button', 'form', 'frame', 'h1', 'h2', 'h3', 'h4', 'h5', 'h6', 'html', 'iframe', 'img', 'input',
  'link', 'meta', 'noscript', 'option', 'script', 'select', 'textarea', 'time', 'title',
] as const;
// prettier-ignore
export const ATTRIBUTES = [
  'accept-charset', 'action', 'alt', 'aria-label', 'checked', 'class', 'content', 'data-src', 'datetime', 'disabled',
  'href', 'http-equiv', 'id', 'itemprop', 'lang', 'method', 'name', 'placeholder', 'property', 'rel', 'role',
  'selected', 'src', 'title', 'type', 'value',
] as const;

/** What each name does to the text. An element not named here ends neither a paragraph nor a word. */
export const TRAITS = {
  BLOCK:
    list(`address article aside blockquote body br caption center dd details dialog dir div dl dt fieldset figcaption
    figure footer form h1 h2 h3 h4 h5 h6 header hr legend li main menu nav ol option p pre section summary table tr ul`),
  CELL: list('button input label select td th'),
  RAW: list('iframe noembed script style textarea title'),
  HIDDEN: list('svg template'),
  INERT: ['template'],
  FORGIVEN: ['iframe', 'title'],
  SURFACES: ['div', 'p'],
  TITLE: ['title'],
  REPORTED,
  ATTRIBUTE: ATTRIBUTES,
};

export type Listing<Key> = readonly (readonly [Key, readonly string[]])[];

const listing = <Key>(...entries: [Key, string][]): Listing<Key> => entries.map(([key, names]) => [key, list(names)]);

export const ROLES = listing(
  [Role.Break, 'br'],
  [Role.Picture, 'img'],
  [Role.Inline, 'b button cite em font i label small span strong time'],
  [Role.Anchor, 'a'],
  [
    Role.Box,
    `address article aside blockquote caption center details dialog div fieldset figcaption figure footer form header
    legend main nav noscript pre section summary`,
  ],
  [Role.Body, 'body'],
  [Role.Paragraph, 'p'],
  [Role.Heading, 'h1 h2 h3 h4 h5 h6'],
  [Role.List, 'dir menu ol ul'],
  [Role.Item, 'li'],
  [Role.Definitions, 'dl'],
  [Role.Definition, 'dd dt'],
  [Role.Table, 'table'],
  [Role.Row, 'tr'],
  [Role.Cell, 'td th'],
  [Role.Select, 'select'],
  [Role.Option, 'option'],
);

export const USES = listing(
  [Use.Class, 'class'],
  [Use.Id, 'id itemprop rel role'],
  [Use.Style, 'style'],
  [Use.Hidden, 'hidden'],
  [Use.Href, 'href'],
  [Use.Columns, 'colspan'],
  [Use.Rows, 'rowspan'],
);

export const MARKS_OF_TAGS = listing(
  [Mark.Navigation, 'menu nav'],
  [Mark.Footer, 'footer'],
  [Mark.Header, 'header'],
  [Mark.Side, 'aside'],
  [Mark.Advert, 'dialog'],
  [Mark.Content, 'main'],
  [Mark.Date, 'time'],
  [Mark.Details, 'address small'],
  [Mark.Caption, 'figcaption figure'],
  [Mark.Hidden, 'noscript'],
  [Mark.Form, 'fieldset form'],
  [Mark.Bold, 'b strong'],
  [Mark.Italic, 'cite em i'],
  [Mark.Heading, 'h1 h2 h3 h4 h5 h6'],
  [Mark.TopHeading, 'h1'],
  [Mark.Item, 'li'],
  [Mark.Cell, 'td th'],
  [Mark.Preformatted, 'pre'],
  [Mark.Control, 'button label option select'],
  [Mark.Article, 'article'],
  [Mark.Blockquote, 'blockquote'],
  [Mark.Frame, 'footer nav'],
);

/** A word of four letters or more also counts as part of a longer one. */
export const MARKS_OF_WORDS = listing(
  [
    Mark.Navigation,
    `nav navi navbar navigation subnav topnav menu submenu breadcrumb crumb pagination pager paging pagenav toolbar tabs
    skip next prev previous toc sitemap`,
  ],
  [Mark.Footer, 'foot footer copyright legal disclaimer colophon contentinfo imprint impressum bottom'],
  [Mark.Header, 'head header masthead banner topbar logo branding'],
  [Mark.Side, 'side sidebar aside widget rail secondary complementary blogroll archives'],
  [Mark.Comment, 'comment comments disqus respond kommentar discussion pingback trackback cmt pinglun'],
  [
    Mark.Related,
    `related relate recommend recommended teaser popular more latest recent hot trending card similar suggested featured
    carousel slider outbrain taboola tuijian xiangguan`,
  ],
  [Mark.Share, 'share sharing social facebook twitter follow like likes print rating vote bookmark'],
  [
    Mark.Advert,
    `ad ads adv advert sponsor promo newsletter subscribe subscription signup cookie consent gdpr modal popup overlay
    dialog login register paywall cta donate`,
  ],
  [Mark.Content, 'content article entry story text txt body main blog detail prose markdown richtext rte zhengwen'],
  [Mark.Author, 'author authors byline autor auteur writer creator'],
  [Mark.Date, 'date time timestamp published pubdate pubtime posted datum'],
  [Mark.Details, 'meta tags categories info source editor keywords contact bio about stats'],
  [Mark.Caption, 'caption credit credits figure photo image img gallery video'],
  [Mark.Hidden, 'hidden hide sr invisible tooltip dropdown collapse'],
  [Mark.Post, 'message msg postbody postcontent posttext reply replies thread forum bbs topic answer floor'],
  [Mark.Profile, 'signature sig sign avatar user profile postprofile member rank poster'],
  [Mark.Quotation, 'quote quoted blockquote pullquote tweet embed'],
  [Mark.Lead, 'lead intro summary abstract excerpt description standfirst subtitle dek'],
  [Mark.Title, 'title headline heading subject tit'],
  [Mark.Form, 'form search button btn actions controls'],
);
export const MODIFIERS = list('has no not with without category tag');
