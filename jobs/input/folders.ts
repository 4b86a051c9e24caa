/** Folders of pages, without what systems, editors and browsers leave in them. */
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { statOf } from './paths.js';

const LITTER =
  /^(\.|~\$)|^(__MACOSX|@eaDir|(eh)?thumbs\.db|desktop\.ini|\$RECYCLE\.BIN|System Volume Information|Icon\r|#.*#)$|(~|\.(bak|crdownload|lnk)|Zone\.Identifier)$/i;
/** A browser saves the pictures, scripts and frames of `Birds.html` in `Birds_files`, or the like in its language. */
const PARTS = /^(.+)[-_.](files|文件|檔案|dateien|fichiers|archivos|arquivos|bestanden|pliki|file|filer)$/i;

const naturalOrder = new Intl.Collator('en', { numeric: true });

/** What a folder holds, in the order that a person would list it. */
export async function namesIn(folder: string): Promise<string[]> {
  const names = (await readdir(folder)).filter((name) => !LITTER.test(name));
  const pages = new Set(names.map((name) => /^(.*)\.x?html?$/i.exec(name)?.[1] ?? '/'));
  return names.filter((name) => !pages.has(PARTS.exec(name)?.[1] ?? '')).sort(naturalOrder.compare);
}

export async function* filesIn(folder: string): AsyncGenerator<string> {
  for (const name of await namesIn(folder)) {
    const path = join(folder, name);
    if (statOf(path).isDirectory()) yield* filesIn(path);
    else yield path;
  }
}
