// Bundles the command line and the library, because every thread loads the code again and Node pays for each file.
// All entries share their chunks, so a user's program and Dowser's threads have the same classes. No name is shortened.
import { chmodSync, cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, relative, resolve } from 'node:path';
import { build } from 'rolldown';
import { licences } from './licences.js';

const { bin, exports, dependencies, peerDependencies } = JSON.parse(readFileSync('package.json', 'utf8'));

/** The builds of these packages that let their unused parts go. cheerio's own for Node brings an HTTP client. */
const LEANER = {
  rxjs: 'node_modules/rxjs/dist/esm/index.js',
  cheerio: 'node_modules/cheerio/dist/browser/index.js',
};

/** These are installed only because the library's declarations name their types, and for users' own stages. */
const FOR_TYPES = ['domhandler', 'ipaddr.js', 'rxjs', 'undici'];

/** What else is installed beside Dowser stays out of the bundle: native code, and what is loaded by `require`. */
const installed = Object.keys({ ...dependencies, ...peerDependencies }).filter((name) => !FOR_TYPES.includes(name));

/** `import.meta.resolve('./name.js')`, or a module's own `import.meta.url` where it is not merely a base for `require`. */
const MODULE_ADDRESS = /import\.meta\.resolve\('(\.[^']+)\.js'\)|(?<!createRequire\()import\.meta\.url/g;

/** Threads load some modules by address. Each of those becomes an entry, at the path that it has in the source. */
const addressedModules = {
  name: 'addressed-modules',
  transform: {
    filter: { id: { include: /\.ts$/, exclude: /node_modules/ }, code: 'import.meta' },
    handler(code, importer) {
      return code.replace(MODULE_ADDRESS, (_, name) => {
        const id = name ? resolve(dirname(importer), `${name}.ts`) : importer;
        const fileName = relative('.', id).replaceAll('\\', '/').replace(/ts$/, 'js');
        return `import.meta.ROLLUP_FILE_URL_${this.emitFile({ type: 'chunk', id, fileName })}`;
      });
    },
  },
};

/** The package's exports, each from the source file of the same path. */
const exported = Object.values(exports)
  .flatMap((paths) => paths.default?.match(/(?<=^\.\/dist\/).*(?=\.js$)/) ?? [])
  .map((name) => [name, `${name}.ts`]);

rmSync('dist/chunks', { recursive: true, force: true });
await build({
  input: { 'command-line': 'cli/main.ts', ...Object.fromEntries(exported) },
  platform: 'node',
  external: installed.map((name) => new RegExp(`^${name}(/|$)`)),
  resolve: { alias: Object.fromEntries(Object.entries(LEANER).map(([name, path]) => [`${name}$`, resolve(path)])) },
  plugins: [addressedModules, licences('THIRD-PARTY-LICENSES.txt')],
  checks: { pluginTimings: false },
  output: { dir: 'dist', chunkFileNames: 'chunks/[name].js', minifyInternalExports: false, comments: false },
});

cpSync('scripts/executable.cjs', bin.dowser);
chmodSync(bin.dowser, 0o755);
writeFileSync(`${dirname(bin.dowser)}/package.json`, '{ "type": "commonjs" }\n');
