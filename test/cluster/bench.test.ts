import assert from 'node:assert/strict';
import { dowser } from '../support/command.js';
import { fixture } from '../support/scratch.js';
import { withAdmin } from './crawls.js';
import { servers } from './servers.js';

describe('the benchmark on Kafka', () => {
  it('times each stage with one worker and with two, and leaves no topic behind', async () => {
    const topics = async () =>
      (await withAdmin(servers.kafka, (admin) => admin.listTopics())).filter((name) =>
        name.startsWith('dowser.dowser-'),
      );
    const before = await topics();
    const { lines, stderr } = await dowser(
      'bench',
      '--kafka',
      servers.kafka,
      '--model',
      fixture('penguins.mjs'),
      '--max-pages',
      '40',
      '--json',
    );
    assert.deepEqual(
      lines[0]?.stages.map(({ stage, pagesPerSecond, withTwoWorkers }) => [
        stage,
        pagesPerSecond > 0,
        withTwoWorkers > 0,
      ]),
      ['fetch', 'capture', 'clean', 'classify', 'summarize', 'index', 'frontier'].map((stage) => [
        stage,
        true,
        !/capture|index/.test(stage),
      ]),
      stderr,
    );
    assert.deepEqual(await topics(), before);
  });
});
