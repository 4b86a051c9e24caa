/** The "4 Universities" set of the CMU WebKB project, as its archive unpacks: CLASS/UNIVERSITY/ADDRESS, with ^ for /. */
import { readdirSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';

export interface WebkbFile {
  readonly path: string;
  readonly label: string;
  readonly university: string;
  readonly url: string;
}

export function listWebkb(folder: string): WebkbFile[] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .sort()
    .flatMap((path) => {
      const [label, university, name] = path.split('/');
      if (!name) return [];
      return { path: join(folder, path), label, university, url: name.replaceAll('^', '/').replace(/%0D$/, '') };
    });
}

/** Writes the table from which `dowser train` learns each page's address as well. */
export function writeWebkbTable(folder: string, table: string): void {
  const rows = listWebkb(folder).map(({ path, label, university, url }) => [
    relative(dirname(table), path),
    label,
    university,
    url,
  ]);
  writeFileSync(table, [['path', 'class', 'university', 'url'], ...rows].map((row) => `${row.join('\t')}\n`).join(''));
}
