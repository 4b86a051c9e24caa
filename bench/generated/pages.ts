/** The pages of a generated web. Each follows from its host's number and its own, so none is stored. */
import { deflateSync } from 'node:zlib';
import { wordOf } from '../../jobs/bench/corpus.js';
import { below, seededRandom, type Random } from '../../learn/random.js';
import { linesOf, pdfOf } from '../../test/support/pdf.js';
import { Prose, SUBJECTS, zipf } from './prose.js';
import { addressOf, type Web } from './webs.js';

/** A site's pages form a tree, and so do the sites, so that every page can be reached. */
const CHILDREN = 4;
const MENU = 8;
/** The hosts' sizes follow Zipf's law from this rank on. */
const HOST_OFFSET = 20;
const LINES_A_SHEET = 48;

const pathOf = (page: number): string =>
  page === 0 ? '/' : `/${wordOf(100 + (page % MENU))}/${wordOf(100 + (page % 9973))}-${page}`;

/** The number of the page at a path, if there is one. */
export function pageAt(path: string): number | undefined {
  const page = Number(path.slice(path.lastIndexOf('-') + 1)) || 0;
  return pathOf(page) === path ? page : undefined;
}

export const subjectOf = (host: number): number => host % SUBJECTS;

const childrenOf = (parent: number, count: number): number[] =>
  Array.from({ length: CHILDREN }, (_, child) => parent * CHILDREN + child + 1).filter((child) => child < count);

export class Pages {
  readonly #prose: Prose;

  constructor(
    private readonly web: Web,
    private readonly port: number,
  ) {
    this.#prose = new Prose(web.language);
  }

  urlOf(host: number, page: number): string {
    return `http://${addressOf(host)}:${this.port}${pathOf(page)}`;
  }

  sizeOf(host: number): number {
    const { pages, hosts } = this.web;
    return Math.ceil((3 * pages) / Math.log(hosts / HOST_OFFSET + 1) / (host + HOST_OFFSET));
  }

  bodyOf(host: number, page: number): Buffer {
    const random = seededRandom(host * 10_000_019 + page);
    const paragraphs = Math.ceil(this.web.paragraphs * (0.5 + random()));
    return this.web.format === 'pdf'
      ? this.#pdf(host, page, paragraphs, random)
      : Buffer.from(this.#html(host, page, paragraphs, random));
  }

  /** Most links stay on the site, and most of the others on the subject. Early pages and hosts are the popular ones. */
  #anyLink(from: number, random: Random): [host: number, page: number] {
    const { hosts } = this.web;
    let host = random() < 0.7 ? from : zipf(hosts, random, HOST_OFFSET);
    if (random() < 0.6) host = Math.min(hosts - 1, host - subjectOf(host) + subjectOf(from));
    return [host, zipf(this.sizeOf(host), random, 50)];
  }

  #treeLinks(host: number, page: number): [host: number, page: number][] {
    return [
      ...childrenOf(page, this.sizeOf(host)).map((child): [number, number] => [host, child]),
      ...(page === 0 ? childrenOf(host, this.web.hosts) : []).map((child): [number, number] => [child, 0]),
    ];
  }

  #html(host: number, page: number, paragraphs: number, random: Random): string {
    const [prose, subject] = [this.#prose, subjectOf(host)];
    const sentence = (): string => prose.sentence(subject, random);
    const anchor = ([site, target]: [number, number], wording = random): string =>
      `<a href="${site === host ? pathOf(target) : this.urlOf(site, target)}">${prose.phrase(1 + below(4, wording), subjectOf(site), wording)}</a>`;

    const ofSite = seededRandom(~host);
    const [name, notice] = [prose.phrase(2, subject, ofSite), prose.sentence(subject, ofSite)];
    let menu = '';
    for (let target = 0; target < Math.min(MENU, this.sizeOf(host)); target++)
      menu += `<li class="menu-item">${anchor([host, target], ofSite)}</li>`;

    const title = prose.phrase(3 + below(5, random), subject, random);
    let article = '';
    for (let paragraph = 0; paragraph < paragraphs; paragraph++) {
      if (paragraph % 4 === 3) article += `<h2>${prose.phrase(3, subject, random)}</h2>`;
      article += `<p>${sentence()}${sentence()}${anchor(this.#anyLink(host, random))} ${sentence()}${sentence()}</p>\n`;
    }
    const related = this.#treeLinks(host, page).map((link) => `<li>${anchor(link)}</li>`);
    return `<!doctype html><html lang="${this.web.language}"><head><meta charset="utf-8"><title>${title} | ${name}</title>
<meta name="viewport" content="width=device-width, initial-scale=1"><link rel="stylesheet" href="/site.css"></head>
<body><header class="site-header"><nav><ul class="menu">${menu}</ul></nav></header>
<main><article class="post"><h1>${title}</h1>\n${article}</article>
<aside class="related"><ul>${related.join('')}</ul></aside></main><footer><p>${notice}</p></footer></body></html>`;
  }

  #pdf(host: number, page: number, paragraphs: number, random: Random): Buffer {
    const sentence = (): string => this.#prose.sentence(subjectOf(host), random);
    const lines = Array.from({ length: paragraphs }, () => [
      ...Array.from({ length: 4 }, sentence)
        .join('')
        .match(/\S.{0,79}(?= )/g)!,
      '',
    ]).flat();
    const sheets = Array.from({ length: Math.ceil(lines.length / LINES_A_SHEET) }, (_, sheet) =>
      deflateSync(linesOf(...lines.slice(sheet * LINES_A_SHEET, (sheet + 1) * LINES_A_SHEET)), { level: 1 }).toString(
        'latin1',
      ),
    );
    const annotations = [this.#anyLink(host, random), ...this.#treeLinks(host, page)].map(
      (link) => `<</Subtype/Link/Rect[50 50 99 60]/A<</S/URI/URI(${this.urlOf(...link)})>>>>`,
    );
    return pdfOf(sheets, { filter: '/Filter/FlateDecode', annotations: annotations.join('') });
  }
}
