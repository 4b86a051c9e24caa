// Builds dist: the AssemblyScript kernels, the program's bundle, the console's pages and the type declarations.
// `--kernels` stops after the first.
import { execFileSync } from 'node:child_process';
import { readdirSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';

await import('./kernels.js');

if (!process.argv.includes('--kernels')) {
  for (const name of readdirSync('dist')) if (name !== 'wasm') rmSync(`dist/${name}`, { recursive: true });
  await import('./bundle.js');
  await import('./bundle-console.js');
  // Checking the types is left to `npm run typecheck`, so that an install does not wait for it.
  const tsc = createRequire(import.meta.url).resolve('typescript/bin/tsc');
  execFileSync(process.execPath, [tsc, '--noCheck'], { stdio: 'inherit' });
}
