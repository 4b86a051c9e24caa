// Checks robots.txt against Google's expectations: npx tsx bench/web/robots.ts FOLDER, which holds the .textproto files.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { decodeRobots, RobotsRules } from '../../web/robots.js';

const ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t' };

/** The bytes of a field, whose value is a run of quoted strings. */
function field(text: string, name: string): Buffer {
  const [, run] = new RegExp(`${name}:((\\s*"(\\\\.|[^"\\\\])*")+)`).exec(text)!;
  const spelt = [...run.matchAll(/"((\\.|[^"\\])*)"/g)].map(([, part]) => part).join('');
  const unescape = (_: string, hex: string | undefined, sign: string): string =>
    hex ? String.fromCharCode(parseInt(hex, 16)) : (ESCAPES[sign] ?? sign);
  return Buffer.from(spelt.replace(/\\(?:x([\da-f]{2})|(.))/gi, unescape), 'latin1');
}

const folder = process.argv[2];
let [passed, total] = [0, 0];
for (const name of readdirSync(folder).filter((name) => name.endsWith('.textproto'))) {
  const tests = readFileSync(join(folder, name), 'latin1').split(/(?=robotstxt:)/);
  for (const test of tests.slice(1)) {
    const robots = decodeRobots(field(test, 'robotstxt'));
    for (const expectation of test.split(/(?=testurl:)/).slice(1)) {
      if (expectation.includes('GOOGLE_SPECIFIC')) continue;
      const [url, agent] = ['testurl', 'useragent'].map((name) => field(expectation, name).toString());
      const allows = new RobotsRules(robots, agent).allows(url.replace(/^\w+:\/\/[^/]*\/?/, '/'));
      total++;
      if (allows === /expected_outcome: ALLOWED/.test(expectation)) passed++;
      else console.log(`${name}: ${agent} is ${allows ? 'allowed' : 'refused'} ${url} by ${JSON.stringify(robots)}`);
    }
  }
}
console.log(`${passed} of ${total} standard expectations hold.`);
process.exitCode = passed === total ? 0 : 1;
