import { decodeHTMLAttribute } from 'entities/decode';
import { Tokenizer } from 'htmlparser2';

/** Receives a page's markup in order. Tags come as written, so they may not balance. */
export interface MarkupReader {
  /** `attribute` gives the tag's attributes by lower-case name, and holds only during the call. */
  open(name: string, attribute: (name: string) => string | undefined, selfClosing: boolean): void;
  close(name: string): void;
  /** Text as written, its character references not yet decoded. */
  text(raw: string): void;
}

const ignore = (): void => {};

/** Reads HTML in one pass, building no tree. */
export function scanHtml(html: string, reader: MarkupReader): void {
  let tag = '';
  /** Four offsets an attribute: its name's start and end, and its value's. */
  const spans: number[] = [];
  let used = 0;

  function attribute(name: string): string | undefined {
    for (let at = 0; at < used; at += 4) {
      if (spans[at + 1] - spans[at] === name.length && html.slice(spans[at], spans[at + 1]).toLowerCase() === name) {
        return decodeHTMLAttribute(html.slice(spans[at + 2], spans[at + 3]));
      }
    }
    return undefined;
  }

  const tokenizer = new Tokenizer(
    { decodeEntities: false },
    {
      onopentagname(start, end) {
        tag = html.slice(start, end).toLowerCase();
        used = 0;
      },
      onattribname(start, end) {
        spans[used++] = start;
        spans[used++] = end;
        spans[used++] = 0;
        spans[used++] = 0;
      },
      onattribdata(start, end) {
        spans[used - 2] = start;
        spans[used - 1] = end;
      },
      onopentagend: () => reader.open(tag, attribute, false),
      onselfclosingtag: () => reader.open(tag, attribute, true),
      onclosetag: (start, end) => reader.close(html.slice(start, end).toLowerCase()),
      ontext: (start, end) => reader.text(html.slice(start, end)),
      onattribend: ignore,
      onattribentity: ignore,
      ontextentity: ignore,
      oncdata: ignore,
      oncomment: ignore,
      ondeclaration: ignore,
      onprocessinginstruction: ignore,
      onend: ignore,
    },
  );
  tokenizer.write(html);
  tokenizer.end();
}
