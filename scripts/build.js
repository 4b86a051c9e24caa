// Compiles each AssemblyScript kernel to dist/wasm, bundles the program and the console's pages, and writes the types.
// `--kernels` stops after the first.
import { execFileSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename } from 'node:path';

const SOURCES = 'kernels/assembly';
const FLAGS = ['-O3', '--noAssert', '--runtime', 'stub', '--enable', 'simd', '--use', 'abort='];

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const files = readdirSync(SOURCES, { recursive: true }).filter((file) => file.endsWith('.ts'));
const lastEdit = Math.max(...files.map((file) => changedAt(`${SOURCES}/${file}`)));

// A file at the top of the folder is a module; those in subfolders are its parts.
for (const file of files.filter((file) => file === basename(file))) {
  const target = `dist/wasm/${basename(file, '.ts')}.wasm`;
  if (changedAt(target) > lastEdit) continue;
  const { default: asc } = await import('assemblyscript/asc');
  const { error } = await asc.main([`${SOURCES}/${file}`, '--outFile', target, ...FLAGS], { stderr: process.stderr });
  if (error) process.exit(1);
}

if (!process.argv.includes('--kernels')) {
  await import('./bundle.js');
  await import('./bundle-console.js');
  execFileSync(process.execPath, [createRequire(import.meta.url).resolve('typescript/bin/tsc')], { stdio: 'inherit' });
}
