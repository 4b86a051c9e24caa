/** YAML and JSON as people type them. */
import { DowserError } from '../../schemas/errors.js';
import { JSON_STRING, opensWith, withoutComments } from './json.js';

export interface Document {
  /** Mappings, lists, text and null. No value is taken for a number, or an ISBN would lose its leading zero. */
  readonly value: unknown;
  /** The file, and the line of the value at a path of keys, or of the nearest one above it. */
  readonly placeOf: (keys: readonly PropertyKey[]) => string;
}

/** A whole key or value in the quotes of a word processor or a Chinese keyboard. */
const CURLY = new RegExp(
  String.raw`${JSON_STRING}|(?=[“”‘])(?<=(?:^|[-:,[{])[ \t]*)(?:[“”]([^“”\n]*)[“”]|‘([^‘’\n]*)’)(?=[ \t]*(?:$|[:,\]}#]))`,
  'gm',
);

/** Mends the slips whose meaning is plain. Each line stays where it was. */
function mended(typed: string): string {
  const isJson = opensWith(typed, /^\{/);
  // Among lines that are indented by spaces, there is no telling how deep a tab goes.
  const tab = isJson || !/^ +[^\s#]/m.test(typed) ? '  ' : '\t';
  const text = typed
    .replace(/\r\n?/g, '\n')
    .replace(/^[\t \xa0\u3000]+/gm, (indent) =>
      indent.replaceAll('\t', tab).replaceAll('\u3000', '  ').replaceAll('\xa0', ' '),
    )
    .replace(/^( *(?:[\w-]+|["“][\w-]+["”])) *(?:：|:[\xa0\u3000]) */gm, '$1: ')
    .replace(/^( *-)(?:[\xa0\u3000]|(?=[\p{L}"'“]))/gmu, '$1 ')
    .replace(/^(\w+):(?![\s/\\]|$)/gm, '$1: ')
    .replace(CURLY, (all, double?: string, single?: string) => JSON.stringify(double ?? single) ?? all);
  return isJson ? withoutComments(text) : text;
}

/** The parser's own words for these are obscure, or quote a value, which may be a secret. */
const CAUSES: Readonly<Record<string, string>> = {
  BAD_DQ_ESCAPE: 'in double quotes, a backslash begins an escape. Write two, or use single quotes',
  BLOCK_AS_IMPLICIT_KEY: 'a value holds ": ", or the next line is indented too far. Put quotes around such a value',
  MULTILINE_IMPLICIT_KEY: 'a key lacks its colon and space, as in "key: value"',
  DUPLICATE_KEY: 'a key is given twice. For several values, write a list under one key',
  MULTIPLE_DOCS: 'a second document begins. Keep one',
  BAD_SCALAR_START: 'a value starts with a sign that means something in YAML. Put quotes around it',
  TAG_RESOLVE_FAILED: 'a value starts with "!". Put quotes around it',
  BAD_ALIAS: 'a value starts with "*". Put quotes around it',
};

export async function parseDocument(text: string, path: string): Promise<Document> {
  const yaml = await import('yaml');
  const lineCounter = new yaml.LineCounter();
  const source = mended(text).replace(/\n---\s*$/, '\n');
  const document = yaml.parseDocument(source, {
    schema: 'failsafe',
    customTags: ['null'],
    lineCounter,
    prettyErrors: false,
    logLevel: 'error',
  });
  const placeAt = (offset: number): string => `${path}, line ${lineCounter.linePos(offset).line}`;
  const refusal = (offset: number, code: string, message = ''): DowserError =>
    new DowserError(`${placeAt(offset)} is neither YAML nor JSON: ${CAUSES[code] ?? message.replace(/: .*/s, '')}.`);

  const [fault] = [...document.errors, ...document.warnings.filter(({ code }) => code === 'TAG_RESOLVE_FAILED')];
  if (fault) throw refusal(fault.pos[0], fault.code, fault.message);
  yaml.visit(document, {
    Alias(_, alias) {
      if (!alias.resolve(document)) throw refusal(alias.range![0], 'BAD_ALIAS');
    },
  });

  function placeOf(keys: readonly PropertyKey[]): string {
    if (keys.length === 0) return path;
    const [parent, key] = [document.getIn(keys.slice(0, -1), true), keys.at(-1)];
    const node = yaml.isMap(parent)
      ? parent.items.find((pair) => String(pair.key) === key)?.key
      : yaml.isSeq(parent) && parent.items[Number(key)];
    return yaml.isNode(node) ? placeAt(node.range![0]) : placeOf(keys.slice(0, -1));
  }
  try {
    return { value: document.toJS(), placeOf };
  } catch {
    throw new DowserError(`${path} repeats its parts by too many aliases.`);
  }
}
