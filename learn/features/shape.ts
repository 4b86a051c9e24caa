import type { Page } from '../../schemas/page.js';

/** The order of magnitude of a count, in letters because digits all read as 0. */
const magnitude = (count: number): string => String.fromCharCode(97 + 32 - Math.clz32(count));

/** Words for how a page is built. Each ends with a space. */
export function pageShape({ text, links, images, headings }: Page): string {
  return (
    `text:${magnitude(text.length)} links:${magnitude(links.length)} images:${magnitude(images.length)} ` +
    `headings:${magnitude(headings.length)} `
  );
}

/** Words for how an address is built. Each ends with a space. */
export function addressShape(url: string): string {
  const path = url.replace(/^[^/]*\/\/[^/]*/, '');
  const form = path.replace(/[\p{L}\p{N}%_ -]+/gu, 'a');
  return `depth:${'/'.repeat(path.split('/').length)} form:${form} `;
}
