/** PDF, read by PDF.js as unpdf builds it. */
import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { constants, inflateSync } from 'node:zlib';
import { getDocumentProxy } from 'unpdf';
import { codeOf, messageOf } from '../schemas/errors.js';
import { linkTo, type Link, type Page } from '../schemas/page.js';
import type { Outcome } from '../schemas/topics.js';
import { normalizeUrl } from '../web/url.js';
import { paragraphsOf, type Run } from './pdf-layout.js';
import { readPlainText } from './read.js';

type Pdf = Awaited<ReturnType<typeof getDocumentProxy>>;

const MAX_SHEETS = 500;
const MAX_INFLATED_BYTES = 128 * 2 ** 20;
const LONGEST_BORROWED_TITLE = 200;
/** PDF.js's numbers for links, and for the buttons of forms. */
const LEADING_AWAY = new Set([2, 20]);
/** Letters a sheet. A scan may still bear page numbers as text, or the same short stamp on every sheet. */
const LEAST_LETTERS = { distinct: 5, repeated: 100 };
/** What programs put in the title field when the author left it empty. */
const NO_TITLE = /^(untitled|microsoft word - .*|.*\.(docx?|pdf|dvi|tex|indd|qxd|pptx?|rtf|wps)|无标题|未命名)?$/i;

const OPTIONS = {
  cMapUrl: `${dirname(createRequire(import.meta.url).resolve('#assets/cmaps/LICENSE'))}/`,
  disableFontFace: true,
  verbosity: 0,
};

/** PDF.js inflates a stream whole, however large it grows, so those that it would read are measured first. */
function isBomb(bytes: Buffer): boolean {
  let room = MAX_INFLATED_BYTES;
  for (let at = bytes.indexOf('stream'), end; at >= 0; at = bytes.indexOf('stream', end + 'endstream'.length)) {
    end = bytes.indexOf('endstream', at);
    if (end < 0) end = bytes.length;
    if (/\/Subtype\s*\/Image(?!.*endobj)/s.test(bytes.toString('latin1', Math.max(0, at - 400), at))) continue;
    try {
      // Filters can be stacked. The loop ends where what is left is no zlib stream.
      for (let data = bytes.subarray(bytes.indexOf('\n', at) + 1, end); data.length > 0; room -= data.length)
        data = inflateSync(data, { maxOutputLength: Math.max(1, room), finishFlush: constants.Z_SYNC_FLUSH });
    } catch (error) {
      if (codeOf(error) === 'ERR_BUFFER_TOO_LARGE') return true;
    }
  }
  return false;
}

/**
 * Asked a sheet at a time, PDF.js reads all the text again to find what lies under each link. Asked for all at once it
 * does not, but then it visits every sheet, however many there are.
 */
async function linksOf(pdf: Pdf): Promise<Link[]> {
  const annotations: ({ url?: string }[] | null)[] = [];
  if (pdf.numPages <= MAX_SHEETS) annotations.push(await pdf.getAnnotationsByType(LEADING_AWAY, new Set()));
  else
    for (let number = 1; number <= MAX_SHEETS; number++)
      annotations.push((await (await pdf.getPage(number)).getAnnotations()) as { url?: string }[]);
  const addresses = new Set(annotations.flat().map((link) => link?.url && normalizeUrl(link.url)));
  return [...addresses].flatMap((address) => (address ? linkTo(address) : []));
}

async function pageOf(pdf: Pdf, url: string): Promise<Page> {
  const paragraphs: string[][] = [];
  for (let number = 1; number <= Math.min(pdf.numPages, MAX_SHEETS); number++) {
    const sheet = await pdf.getPage(number);
    paragraphs.push(paragraphsOf((await sheet.getTextContent()).items as Run[]));
    sheet.cleanup();
  }
  const page = readPlainText(paragraphs.flat().join('\n'), url);
  const info = (await pdf.getMetadata()).info as Record<string, unknown>;
  const field = (name: string): string =>
    typeof info[name] === 'string' ? readPlainText(info[name].slice(0, 1000)).text.replaceAll('\n', ' ') : '';
  const title = NO_TITLE.test(field('Title'))
    ? page.text.slice(0, LONGEST_BORROWED_TITLE).split('\n')[0]
    : field('Title');
  const meta = { description: field('Subject'), keywords: field('Keywords') };
  return {
    ...page,
    title,
    headline: title,
    author: field('Author'),
    date: /^D:(\d{4})(\d\d)(\d\d)/.exec(field('CreationDate'))?.slice(1).join('-') ?? '',
    meta: Object.fromEntries(Object.entries(meta).filter(([, value]) => value)),
    links: await linksOf(pdf),
  };
}

function hasText({ text }: Page, sheets: number): boolean {
  const lettersIn = (words: string): number => words.replace(/\P{L}+/gu, '').length / sheets;
  return (
    lettersIn(text) >= LEAST_LETTERS.repeated ||
    lettersIn([...new Set(text.split('\n'))].join('')) >= LEAST_LETTERS.distinct
  );
}

/** A PDF's text, title and links, or why it has none. */
export async function readPdf(bytes: Buffer, url: string): Promise<Page | Omit<Outcome, 'visit'>> {
  if (isBomb(bytes))
    return { reason: 'too-large', detail: `a PDF of over ${MAX_INFLATED_BYTES / 2 ** 20} MB inflated` };
  let pdf: Pdf | undefined;
  try {
    // PDF.js takes over the buffer that it is given.
    pdf = await getDocumentProxy(new Uint8Array(bytes), OPTIONS);
    const page = await pageOf(pdf, url);
    return hasText(page, Math.min(pdf.numPages, MAX_SHEETS))
      ? page
      : { reason: 'no-text', detail: 'a PDF without text, such as a scan' };
  } catch (error) {
    return (error as Error).name === 'PasswordException'
      ? { reason: 'no-text', detail: 'a PDF that needs a password' }
      : { reason: 'damaged', detail: `PDF: ${messageOf(error)}` };
  } finally {
    await pdf?.loadingTask.destroy();
  }
}
