import type { Document } from 'domhandler';
import type { Page } from '../../schemas/page.js';
import { treeOf } from '../tree.js';
import { escapeXml } from '../xml.js';

/** A tree for a page that has no markup, such as a PDF: a paragraph a line. A short first line may serve as its title. */
export function treeOfText({ title, text }: Pick<Page, 'title' | 'text'>): Document {
  const heading = title || (/^[^\n:：]{1,120}(?=\n)/.exec(text)?.[0] ?? '');
  return treeOf(`<title>${escapeXml(heading)}</title><p>${text.split('\n').map(escapeXml).join('<p>')}`);
}
