// Gives the XHTML of every page under some folders to xmllint: npx tsx bench/main-text/xhtml.ts FOLDER...
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { clean } from 'dowser';

const cwd = mkdtempSync(join(tmpdir(), 'dowser-xhtml-'));
let [written, unread] = [0, 0];
for await (const result of clean({ inputs: process.argv.slice(2), xhtml: true })) {
  if ('xhtml' in result && result.xhtml) writeFileSync(join(cwd, String(written++)), result.xhtml);
  else console.log(`${++unread}. no XHTML: ${JSON.stringify(result).slice(0, 200)}`);
}
const { status, stderr, error } = spawnSync('xmllint', ['--noout', ...readdirSync(cwd)], {
  cwd,
  encoding: 'utf8',
  maxBuffer: Infinity,
});
rmSync(cwd, { recursive: true });
if (error) throw error;
console.log(`${stderr.slice(0, 2000)}xmllint ended with status ${status} on ${written} documents`);
process.exitCode = status ?? 1;
