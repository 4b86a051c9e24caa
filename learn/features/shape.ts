/** Made-up words for how a page and its address are built, which tell a kind of page. Each ends with a space. */
import { kernel as wordKernel, stage, TEXT } from '../../page/word-kernel.js';
import type { Page } from '../../schemas/page.js';

/** Two words for a count's order of magnitude, so that neighbouring orders share one. Letters, as digits all read as 0. */
function magnitude(name: string, count: number): string {
  const letter = 97 + 32 - Math.clz32(count);
  return `${name}:${String.fromCharCode(letter)} ${name}:${String.fromCharCode(letter + 1)} `;
}

function paragraphLength(text: string): number {
  let paragraphs = 1;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) paragraphs++;
  return text.length / paragraphs;
}

/** `read` is as much of the text as the model reads. */
export function pageShape({ title, text, links, images, headings }: Page, read: string): string {
  return (
    magnitude('text', text.length) +
    magnitude('paragraph', paragraphLength(read)) +
    magnitude('title', title.length) +
    magnitude('links', links.length) +
    magnitude('images', images.length) +
    magnitude('headings', headings.length)
  );
}

const ADDRESS = /^(?:[^/]*\/\/)?([^/]*)(.*)/s;
/** The endings with which servers give a folder's front page. */
const FRONT_PAGE = /\/((index|home|default|welcome|main|homepage)\.\w+)?$/;

/** An address in lower case. `bare` is its path, or that of the folder whose front page it is. */
export function partsOf(url: string): { host: string; path: string; bare: string } {
  const parts = ADDRESS.exec(url.toLowerCase().replaceAll(' ', '+'))!;
  return { host: parts[1], path: parts[2], bare: parts[2].replace(FRONT_PAGE, '') };
}

/** An address in lower case. The steps of a folder's front page are the folder's. */
export interface Place {
  readonly host: string;
  readonly path: string;
  readonly steps: readonly string[];
  readonly front: boolean;
}

export function placeOf(url: string): Place {
  const { host, path, bare } = partsOf(url);
  return { host, path, steps: bare.split('/').slice(1), front: bare !== path };
}

const ECHO_LENGTH = 3000;
const NAME = /[a-z]{3,}/;

/** See kernels/assembly/text/mention.ts. */
const kernel = wordKernel as typeof wordKernel & {
  mentionOf(name: number, nameLength: number, length: number): number;
};
const [UNMENTIONED, AS_MAILBOX] = [0, 2];
const mentionOf = (name: string, text: string): number => kernel.mentionOf(TEXT, name.length, stage(name + text));

/** Where the name in a bare path's last step turns up again: a page about that name repeats it. */
export function echoes(bare: string, { title, links }: Page, read: string): string {
  const last = bare.lastIndexOf('/');
  const name = NAME.exec(bare.slice(last))?.[0];
  if (!name) return '';
  const parent = NAME.exec(bare.slice(bare.lastIndexOf('/', last - 1), last))?.[0];
  const mailbox = `mailto:${name}`;
  const mention = mentionOf(name, read.slice(0, ECHO_LENGTH));
  // User names often put an initial before the name.
  const inTitle = mentionOf(name.slice(1), title) !== UNMENTIONED;
  const inFolder = parent !== undefined && (name.includes(parent) || parent.includes(name));
  const inMail = mention === AS_MAILBOX || links.some(({ url }) => url[0] === 'm' && url.startsWith(mailbox));
  return `in-title:${inTitle} in-folder:${inFolder} in-text:${mention !== UNMENTIONED} in-mail:${inMail} `;
}
