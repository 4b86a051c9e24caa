import { load } from 'cheerio';
import type { Source } from './source.js';
import { VOID_TAGS } from './tags.js';
import { MAX_DEPTH, treeOf } from './tree.js';
import { escapeXml } from './xml.js';

/** The parts of cheerio's nodes that are read here. */
interface TreeNode {
  readonly type: string;
  readonly name?: string;
  readonly namespace?: string;
  readonly attribs?: Readonly<Record<string, string>>;
  readonly 'x-attribsPrefix'?: Readonly<Record<string, string | undefined>>;
  readonly data?: string;
  readonly children?: readonly TreeNode[];
}

const XHTML = 'http://www.w3.org/1999/xhtml';
const XLINK = 'http://www.w3.org/1999/xlink';
const NAME = /^[A-Za-z_][\w.-]*$/;

/** An attribute whose name XML cannot hold is dropped. So is each `xmlns`, which the tree's own namespaces replace. */
function attributesOf({ name, attribs = {}, 'x-attribsPrefix': prefixes }: TreeNode): string {
  const kept = new Map<string, string>();
  for (const [key, value] of Object.entries(attribs)) {
    const prefix = prefixes?.[key];
    if (prefix === 'xlink') kept.set('xmlns:xlink', XLINK).set(`xlink:${key}`, value);
    else if (key === 'xml:lang' || (prefix === 'xml' && key === 'lang')) kept.set('xml:lang', value);
    else if (!prefix && NAME.test(key) && key !== 'xmlns') kept.set(key, value);
  }
  // The text is Unicode by now, whatever the page declared.
  if (name === 'meta' && kept.has('charset')) kept.set('charset', 'utf-8');
  if (name === 'meta' && kept.get('http-equiv')?.toLowerCase() === 'content-type')
    kept.set('content', 'text/html; charset=utf-8');
  return [...kept].map(([key, value]) => ` ${key}="${escapeXml(value)}"`).join('');
}

function serialize(root: TreeNode): string {
  let xml = '';
  const pending: (string | readonly [TreeNode, namespace: string, depth: number])[] = [[root, '', 0]];
  for (let next; (next = pending.pop());) {
    if (typeof next === 'string') {
      xml += next;
      continue;
    }
    const [node, outer, depth] = next;
    const { type, name = '', namespace = XHTML, data = '', children = [] } = node;
    // XML parsers stop at 256 levels, so deeper elements give way to their content.
    const isKept = node.attribs !== undefined && NAME.test(name) && depth < MAX_DEPTH;
    if (type === 'text') xml += escapeXml(data);
    else if (type === 'comment') xml += `<!--${escapeXml(data).replace(/-(?=-|$)/g, '- ')}-->`;
    else if (isKept) {
      const isEmpty = children.length === 0 && (VOID_TAGS.has(name) || namespace !== XHTML);
      xml += `<${name}${namespace === outer ? '' : ` xmlns="${namespace}"`}${attributesOf(node)}${isEmpty ? ' /' : ''}>`;
      if (!isEmpty) pending.push(`</${name}>`);
    }
    for (const child of children.toReversed())
      pending.push(isKept ? [child, namespace, depth + 1] : [child, outer, depth]);
  }
  return xml;
}

const reaches = ({ children = [] }: TreeNode, depth: number): boolean =>
  depth === 0 || children.some((child) => reaches(child, depth - 1));

/** The standard's repair searches the open elements at each tag, so a page nested to the limit gets our simpler one. */
function repaired(html: string): TreeNode {
  const simple = treeOf(html);
  return reaches(simple, MAX_DEPTH) ? simple : load(html, { scriptingEnabled: false }).root()[0];
}

/** Repairs a page as a browser would, and writes it as well-formed XHTML. */
export function toXhtml({ format, utf8 }: Pick<Source, 'format' | 'utf8'>): string {
  const text = new TextDecoder().decode(utf8);
  const tree = repaired(format === 'html' ? text : `<pre>${escapeXml(text)}</pre>`);
  return `<?xml version="1.0" encoding="UTF-8"?>\n<!DOCTYPE html>\n${serialize(tree)}\n`;
}
