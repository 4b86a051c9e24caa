import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const PACKAGE_FOLDER = /^.*node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/;
const TERMS = /^(licen[cs]e|notice|copying)/i;

function noticeOf(folder) {
  const read = (file) => readFileSync(join(folder, file), 'utf8').trim();
  const { name, version, license, author } = JSON.parse(read('package.json'));
  const terms = readdirSync(folder).filter((file) => TERMS.test(file));
  const text =
    terms.length > 0 ? terms.map(read) : [`By ${author.name ?? author}: https://spdx.org/licenses/${license}`];
  return [`${name} ${version} (${license})`, ...text].join('\n\n');
}

/** A bundler's plugin that writes out the licence of each package whose code is in the bundle. */
export const licences = (fileName) => ({
  name: 'licences',
  generateBundle(_, bundle) {
    const modules = Object.values(bundle).flatMap((chunk) => chunk.moduleIds ?? []);
    const folders = new Set(modules.flatMap((id) => PACKAGE_FOLDER.exec(id)?.[0] ?? []));
    const notices = [...folders].map(noticeOf).sort();
    this.emitFile({ type: 'asset', fileName, source: `${notices.join(`\n\n${'-'.repeat(80)}\n\n`)}\n` });
  },
});
