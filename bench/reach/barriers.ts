// Lists the pages that are taken for an error, a login or a challenge: npx tsx bench/reach/barriers.ts FOLDER...
import { nameOf, readInputs } from '../../jobs/input/inputs.js';
import { readResponse } from '../../page/response.js';
import { isOutcome } from '../../schemas/topics.js';

for (const folder of process.argv.slice(2)) {
  let [pages, barriers] = [0, 0];
  for await (const input of readInputs([folder])) {
    const read = isOutcome(input.fetched) ? input.fetched : await readResponse(input.fetched);
    if (isOutcome(read)) continue;
    const { kind, title, text } = read.page;
    pages++;
    if (!['soft-404', 'login', 'challenge'].includes(kind)) continue;
    barriers++;
    console.log([kind, nameOf(input), title, text.slice(0, 100).replaceAll('\n', ' ')].join('\t'));
  }
  console.log(`${folder}: ${barriers} of ${pages} pages`);
}
