/** The manual's examples, as a user's own project that has installed the package. */
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { folderWith } from '../support/scratch.js';
import { html, serve } from '../support/site.js';

const ROOT = fileURLToPath(new URL('../../', import.meta.url));
const [SITE, BROKER] = ['https://example.org', '127.0.0.1:9092'];

export const read = (path) => readFileSync(join(ROOT, path), 'utf8');

export const MANUAL = ['README.md', ...readdirSync(join(ROOT, 'docs')).map((name) => `docs/${name}`)].filter((path) =>
  path.endsWith('.md'),
);

/** A block that starts with `// name.ts` is a module of that name. Any other is a program, which must stand alone. */
export const EXAMPLES = MANUAL.flatMap((page) => {
  const text = read(page);
  return [...text.matchAll(/^ *```(?:ts|typescript)\n([^]*?)^ *```$/gm)].map(({ 1: code, index }) => {
    const module = /^\s*\/\/ (\S+\.ts)\n/.exec(code)?.[1];
    const name = module ?? `line-${text.slice(0, index).split('\n').length}.ts`;
    return { page, folder: basename(page, '.md'), name, code, isProgram: !module, needsKafka: code.includes(BROKER) };
  });
});

const DIVING = 'Diving medicine treats the diver who has decompression sickness after a dive.';
const BAKING = 'The baker puts the bread in the oven, with flour and yeast, for an hour.';
const PAGES = {
  '/': html('Diving medicine', DIVING, ['/medicine/bends', '/members', '/shop/fins']),
  '/medicine/bends': html('The bends', `${DIVING} It is likelier at 60 metres. Write to nurse@example.org today.`),
  '/diving/': html('Diving', DIVING),
  '/members': html('Members', `${DIVING} The rest is for subscribers only.`),
  '/shop/fins': html('Bread', BAKING),
};
const LESSONS = [1, 2, 3, 4, 5, 6].flatMap((n) => [`diving\t${DIVING} Case ${n}.`, `other\t${BAKING} Loaf ${n}.`]);

/** Only the package's own dependencies are there, so that a declaration which needs another does not compile. */
function install(project) {
  const { dependencies } = JSON.parse(read('package.json'));
  const modules = join(project, 'node_modules');
  for (const path of ['package.json', 'assets', 'dist'])
    cpSync(join(ROOT, path), join(modules, 'dowser', path), { recursive: true });
  for (const name of [...Object.keys(dependencies), '@types/node']) {
    mkdirSync(dirname(join(modules, name)), { recursive: true });
    if (!existsSync(join(modules, name))) symlinkSync(join(ROOT, 'node_modules', name), join(modules, name), 'dir');
  }
}

const node = (cwd, ...words) =>
  promisify(execFile)(process.execPath, words, { cwd }).catch(({ stdout, stderr }) => assert.fail(stdout + stderr));

/** A folder for each page of the manual, with its examples and the files that they read. */
export function newProject() {
  const compilerOptions = { strict: true, module: 'nodenext', target: 'es2023', lib: ['es2023'], types: ['node'] };
  const project = folderWith({
    'package.json': '{ "type": "module" }',
    'tsconfig.json': JSON.stringify({ compilerOptions }),
    ...Object.fromEntries(
      EXAMPLES.flatMap(({ folder, name, code }) => [
        [`${folder}/${name}`, code],
        [`${folder}/examples.tsv`, ['label\ttext', ...LESSONS].join('\n')],
        [`${folder}/pages/bends.html`, PAGES['/medicine/bends']],
        [`${folder}/pages/bread.html`, PAGES['/shop/fins']],
      ]),
    ),
  });
  install(project);
  return project;
}

export const compile = (project, ...flags) => node(project, join(ROOT, 'node_modules/typescript/bin/tsc'), ...flags);

/** Runs a compiled program, with a site on loopback for the one that it names, and gives what it printed. */
export async function run(project, { page, folder, name, code }, broker = BROKER) {
  const site = await serve(PAGES);
  const program = join(project, folder, name.replace(/ts$/, 'js'));
  const place = (path, text) => writeFileSync(path, text.replaceAll(SITE, site.url).replaceAll(BROKER, broker));
  place(program, readFileSync(program, 'utf8'));
  // A program that names a settings file is given the first on its page.
  const settings = /[\w-]+\.yaml/.exec(code)?.[0];
  if (settings) {
    place(join(project, folder, settings), /```yaml\n([^]*?)```/.exec(read(page))[1]);
    place(join(project, folder, 'seeds.txt'), `${SITE}/diving/`);
  }
  return (await node(dirname(program), program)).stdout.replaceAll(site.url, SITE);
}
