import { Element, Text, type Document, type ParentNode } from 'domhandler';

/** What extraction needs of a page, beside its outline. */
export interface Head {
  readonly title: string;
  /** What its links are relative to, if that is known. */
  readonly base: string;
  /** It says of itself that it shows one product. */
  readonly isProduct: boolean;
}

const childNamed = ({ children }: ParentNode, name: string): Element | undefined =>
  children.find((child): child is Element => child instanceof Element && child.name === name);

const htmlOf = (tree: Document): Element => childNamed(tree, 'html')!;

export const bodyOf = (tree: Document): Element => childNamed(htmlOf(tree), 'body')!;

export function headOf(tree: Document, url: string): Head {
  const head = childNamed(htmlOf(tree), 'head')!;
  const title = childNamed(head, 'title')?.children[0];
  const isProduct = (head.children as Element[]).some(
    ({ attribs }) => attribs.property === 'og:type' && /^(product|book)$/i.test(attribs.content ?? ''),
  );
  return {
    title: title instanceof Text ? title.data.replace(/\s+/g, ' ').trim() : '',
    base: URL.parse(childNamed(head, 'base')?.attribs.href ?? '', url || undefined)?.href ?? url,
    isProduct,
  };
}
