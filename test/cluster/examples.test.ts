import assert from 'node:assert/strict';
import { compile, EXAMPLES, newProject, run } from '../library/project.js';
import { removedAfterwards } from './crawls.js';
import { servers } from './servers.js';

describe("the manual's examples for Kafka", () => {
  it('run', async () => {
    const project = newProject();
    // Their types are checked with the other examples'.
    await compile(project, '--noCheck');
    removedAfterwards('diving');
    let printed = '';
    for (const example of EXAMPLES.filter(({ isProgram, needsKafka }) => isProgram && needsKafka))
      printed += await run(project, example, servers.kafka);
    assert.match(printed, /bends { depth: 60, band: 'technical' }/);
    assert.match(printed, /sections: \d/);
    assert.doesNotMatch(printed, /members/);
  });
});
