// Compiles each AssemblyScript kernel to dist/wasm, unless it is newer than all the sources.
import { readdirSync, statSync } from 'node:fs';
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
