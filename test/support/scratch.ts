import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = mkdtempSync(join(tmpdir(), 'dowser-test-'));
process.on('exit', () => rmSync(root, { recursive: true, force: true }));
// The modules that tests name stay out of the user's own list.
process.env.XDG_STATE_HOME = join(root, 'state');

/** A new folder that holds some files, given by their paths in it. */
export function folderWith(files: Record<string, string | Uint8Array> = {}) {
  const folder = mkdtempSync(join(root, 'case-'));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

export const fileWith = (name: string, content: string | Uint8Array) => join(folderWith({ [name]: content }), name);

export const fixture = (name: string) => fileURLToPath(new URL(`../fixtures/${name}`, import.meta.url));

export async function collect<T>(values: AsyncIterable<T>) {
  const all = [];
  for await (const value of values) all.push(value);
  return all;
}
