import { cpSync } from 'node:fs';
import { build } from 'esbuild';

const OUT = 'dist/console/public';

cpSync('console/public', OUT, { recursive: true });
await build({
  entryPoints: [
    { in: 'console/ui/app.tsx', out: 'app' },
    { in: 'console/ui/style/index.css', out: 'app' },
  ],
  outdir: OUT,
  bundle: true,
  minify: true,
  format: 'esm',
  charset: 'utf8',
  banner: { js: '/*! Includes Preact, by Jason Miller, under the MIT licence. */' },
});
