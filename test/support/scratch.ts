import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = mkdtempSync(join(tmpdir(), 'dowser-test-'));
process.on('exit', () => rmSync(root, { recursive: true, force: true }));
// The modules that tests name stay out of the user's own list.
process.env.XDG_STATE_HOME = join(root, 'state');

/** A new folder that holds some files, given by their paths in it. */
export function folderWith(files = {}) {
  const folder = mkdtempSync(join(root, 'case-'));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

export const fileWith = (name, content) => join(folderWith({ [name]: content }), name);

export const fixture = (name) => fileURLToPath(new URL(`../fixtures/${name}`, import.meta.url));

export async function collect(values) {
  const all = [];
  for await (const value of values) all.push(value);
  return all;
}
