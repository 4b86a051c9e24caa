import type { InputResult } from '../jobs/input/each-input.js';
import { count, print } from './output.js';
import { withProgress } from './progress.js';

/** Prints a line of JSON an input, and counts them on standard error. It is a failure if no input held a page. */
export function printResults(results: AsyncIterable<InputResult<object>>): Promise<void> {
  return withProgress(async (progress) => {
    const seen = { pages: 0, others: 0 };
    for await (const result of results) {
      seen['detail' in result ? 'others' : 'pages']++;
      await print(`${JSON.stringify(result)}\n`);
      // Where both go to a terminal, the results are the progress.
      if (!process.stdout.isTTY) progress.update(`${count(seen.pages)} pages`);
    }
    if (seen.others > 0) progress.say(`${count(seen.others)} of the inputs held no page. Their lines say why.`);
    else if (seen.pages === 0) progress.say('There was nothing to read.');
    if (seen.pages === 0) process.exitCode = 1;
  });
}
