/** Captured pages and images, in a form that can do nothing and fetch nothing. */
import { load } from 'cheerio';
import { readResponse } from '../page/response.js';
import { sourceOf } from '../page/source.js';
import { treeOf } from '../page/tree.js';
import { isOutcome, type Response as Captured } from '../schemas/topics.js';
import { contentTypeOf, payloadOf } from '../web/message.js';

/** The policy is what stops scripts and requests. */
const SANDBOX = {
  'Content-Security-Policy':
    "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'self'",
  'X-DNS-Prefetch-Control': 'off',
};
/** No policy stops a browser from connecting ahead of a hint, a frame or a hovered link, so those go. */
const REACHING_OUT =
  'link, meta, base, script, iframe, frame, object, embed, noscript, template, noembed, noframes, xmp, plaintext, svg, math';
const ADDRESSES = ['href', 'ping', 'action', 'formaction', 'srcset'];

const sandboxed = (body: string | Uint8Array<ArrayBuffer>, type: string): Response =>
  new Response(body, { headers: { ...SANDBOX, 'Content-Type': type } });

export async function pageCopy(captured: Captured): Promise<Response | undefined> {
  const source = sourceOf(captured);
  if (isOutcome(source)) return undefined;
  if (source.format !== 'html') {
    const read = await readResponse(captured);
    return isOutcome(read) ? undefined : sandboxed(read.page.text, 'text/plain; charset=utf-8');
  }
  const $ = load(treeOf(source.utf8));
  $(REACHING_OUT).remove();
  for (const name of ADDRESSES) $(`[${name}]`).removeAttr(name);
  return sandboxed(`<!doctype html>${$.html()}`, 'text/html; charset=utf-8');
}

export function imageCopy(captured: Captured): Response | undefined {
  const type = /^image\/[\w.+-]+/i.exec(contentTypeOf(captured.head) ?? '')?.[0];
  return type ? sandboxed(new Uint8Array(payloadOf(captured)), type) : undefined;
}
