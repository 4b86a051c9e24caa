import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { compile, EXAMPLES, MANUAL, newProject, read, run } from './project.js';

/** What a program prints, by some words of its code. */
const PRINTS = {
  "out: 'diving.model'": /^exhausted [23]\n[^]*The bends https:\/\/example.org\/medicine\/bends/,
  "'archive.ts'": /bends { depth: 60, band: 'technical' }\n(.*\n)?Deep: The bends\n$/,
  "strategy: 'sections.ts'": /default: 0\.\d+,[^]*sections: \d/,
  "model: 'divers.ts'": /bends.html diving\n.*bread.html other\n$/,
  'dowser/clean': /^The bends # The bends\n\nDiving medicine treats[^]*\nBread # Bread/,
};

describe("the manual's examples", () => {
  it("compile against the package's declarations, run, and do what they promise", async () => {
    const project = newProject();
    await compile(project);
    // They spend most of their time on the delay between requests.
    const runs = EXAMPLES.filter(({ isProgram, needsKafka }) => isProgram && !needsKafka).map(async (example) => {
      const printed = await run(project, example);
      for (const [words, expected] of Object.entries(PRINTS))
        if (example.code.includes(words)) assert.match(printed, expected);
    });
    await Promise.all(runs);

    const archive = join(project, 'library/archive');
    const kept = readdirSync(archive).map((name) => readFileSync(join(archive, name), 'utf8'));
    assert.deepEqual([kept.length, kept.filter((text) => /Write to \\?\[address/.test(text)).length], [2, 1]);
  }).timeout(180_000);

  it('are all in TypeScript, and none that is checked has gone', () => {
    for (const page of MANUAL) assert.doesNotMatch(read(page), /```(m?js|javascript)\n/, page);
    for (const words of Object.keys(PRINTS))
      assert.ok(
        EXAMPLES.some(({ code }) => code.includes(words)),
        words,
      );
  });
});

describe('each public name', () => {
  it('is in the manual', () => {
    const names = ['index.ts', 'jobs/clean-stream.ts'].flatMap((path) => [
      ...[...read(path).matchAll(/^export (?:type )?{([^}]+)}/gm)].flatMap(([, list]) => list.match(/\w+(?=,|\s*$)/g)),
      ...[...read(path).matchAll(/^export (?:interface|type|async function\*) (\w+)/gm)].map(([, name]) => name),
    ]);
    assert.ok(names.includes('crawl') && names.includes('RawPage'));
    const manual = read('docs/library.md');
    assert.deepEqual(
      names.filter((name) => !new RegExp(`\`${name}[\`(]`).test(manual)),
      [],
    );
  });
});
