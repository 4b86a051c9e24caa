/** Made-up words for how a page and its address are built, which tell a kind of page. Each ends with a space. */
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

const ECHO_LENGTH = 3000;
const ADDRESS = /^(?:[^/]*\/\/)?([^/]*)(.*)/s;
/** The endings with which servers give a folder's front page. */
const FRONT_PAGE = /\/((index|home|default|welcome|main|homepage)\.\w+)?$/;

/** An address in lower case. The steps of a folder's front page are the folder's. */
export interface Place {
  readonly host: string;
  readonly path: string;
  readonly steps: readonly string[];
  readonly front: boolean;
}

export function placeOf(url: string): Place {
  const [, host, path] = ADDRESS.exec(url.toLowerCase().replaceAll(' ', '+'))!;
  const bare = path.replace(FRONT_PAGE, '');
  return { host, path, steps: bare.split('/').slice(1), front: bare !== path };
}

const nameIn = (step = ''): string | undefined => /[a-z]{3,}/.exec(step)?.[0];

/** Where the name in the address's last step turns up again: a page about that name repeats it. */
function echoes({ steps }: Place, { title, links }: Page, read: string): string {
  const name = nameIn(steps.at(-1));
  if (!name) return '';
  const parent = nameIn(steps.at(-2));
  const text = read.slice(0, ECHO_LENGTH).toLowerCase();
  const mailbox = `mailto:${name}`;
  // User names often put an initial before the name.
  const inTitle = title.toLowerCase().includes(name.slice(1));
  const inFolder = parent !== undefined && (name.includes(parent) || parent.includes(name));
  const inMail = text.includes(`${name}@`) || links.some(({ url }) => url.startsWith(mailbox));
  return `in-title:${inTitle} in-folder:${inFolder} in-text:${text.includes(name)} in-mail:${inMail} `;
}

/** The path's depth, and each step and its pattern of letters and digits, with a `/` for each step below it. */
export function addressShape(place: Place, page: Page, read: string): string {
  const { host, steps, front } = place;
  const kind = front ? 'front' : 'inner';
  const depth = '/'.repeat(steps.length);
  const patterns = steps.map((step) => step.replace(/[a-z]+/g, 'a').replace(/\d+/g, '0'));
  let words = `${kind} ${kind}/${depth} host:${host.split('.', 1)[0]}${depth} ${kind}=${patterns.at(-1) ?? ''} `;
  steps.forEach((step, at) => {
    const name = step.startsWith('~') ? '~' : step;
    const below = depth.slice(at + 1);
    words += `${kind}:${name}${below} step:${name}${below} pattern:${patterns[at]}${below} `;
  });
  return `${words}${kind}:/${steps.join('/').replace(/[\w%+-]+/g, 'a')} ${echoes(place, page, read)}`;
}
