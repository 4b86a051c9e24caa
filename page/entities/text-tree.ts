import type { Document } from 'domhandler';
import type { Page } from '../../schemas/page.js';
import { treeOf } from '../tree.js';
import { escapeXml } from '../xml.js';

/** A tree for a page that has no markup, such as a PDF: a paragraph a line. */
export const treeOfText = ({ title, text }: Pick<Page, 'title' | 'text'>): Document =>
  treeOf(`<title>${escapeXml(title)}</title><p>${escapeXml(text).replace(/\n|&#10;/g, '<p>')}`);
