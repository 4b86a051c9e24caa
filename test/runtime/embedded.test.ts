import assert from 'node:assert/strict';
import { setTimeout } from 'node:timers/promises';
import { Embedded } from '../../runtime/embedded.js';
import { addressOf } from '../../runtime/flow.js';
import { parcelsOf } from '../../runtime/parcel.js';
import { trusted } from '../../store/user-module.js';
import { classifying, slice } from '../../topology.js';
import { stalling } from '../fixtures/stalling-flow.js';
import { collect, fixture } from '../support/scratch.js';
import { responseTo } from '../support/visits.js';

const entryOf = (text, at) => ({ fetched: responseTo(`http://a.test/${at}`, text), cursor: at + 1 });

async function judge(texts, options, batchSize) {
  const flow = slice(classifying, {
    model: trusted(fixture('penguins.mjs')),
    device: 'cpu',
    focus: { labels: ['penguins'], minRelevance: 0.5 },
  });
  const runtime = await Embedded.start(flow, options);
  const parcels = await collect(runtime.run(parcelsOf([texts.map(entryOf)], batchSize))).finally(() => runtime.close());
  const results = parcels
    .flatMap(({ items }) => items)
    .map((item) => item.judgement?.label ?? `${item.reason}: ${item.detail}`);
  return { results, cursors: parcels.map(({ cursor }) => cursor), stages: runtime.metrics.snapshot() };
}

describe('the embedded runtime', () => {
  it('keeps the order across threads, and meters each stage', async () => {
    const texts = Array.from({ length: 200 }, (_, at) => (at % 7 ? 'bread' : 'penguin '.repeat(20_000)));
    const { results, cursors, stages } = await judge(texts, { threads: 3 }, 5);
    assert.deepEqual(
      results,
      texts.map((text) => (text === 'bread' ? 'other' : 'penguins')),
    );
    assert.deepEqual(
      cursors,
      Array.from({ length: 40 }, (_, at) => 5 * at + 5),
    );
    assert.deepEqual(
      stages.map(({ stage, pages, queueDepth }) => [stage, pages, queueDepth]),
      [
        ['clean', 200, 0],
        ['classify', 200, 0],
      ],
    );
    assert.ok(stages.every(({ bytes, latencyMs }) => bytes > 29 * 160_000 && latencyMs.p95 >= latencyMs.median));
  });

  it('dead-letters only the pages that fail, hang or kill their thread', async () => {
    const { results } = await judge(['penguin', 'THROW', 'bread', 'EXIT', 'HANG', 'NONSENSE', 'penguin'], {
      threads: 1,
      hangMs: 1500,
    });
    assert.deepEqual(results, [
      'penguins',
      'dead-letter: classify: cannot stand this page',
      'other',
      'dead-letter: its thread exited with status 7',
      'dead-letter: no answer within 1.5 s',
      'dead-letter: classify: the classifier gave {"walruses":2}, not probabilities for penguins, other',
      'penguins',
    ]);
  });

  it('does not blame a batch that waited behind one that killed its thread', async () => {
    const { results } = await judge(['EXIT', 'penguin', 'HANG', 'bread', 'penguin'], { threads: 1, hangMs: 1000 }, 1);
    assert.deepEqual(
      results.map((result) => result.split(':')[0]),
      ['dead-letter', 'penguins', 'dead-letter', 'other', 'penguins'],
    );
  });

  it('stops when a stage fails on everything', () =>
    assert.rejects(judge(Array(99).fill('THROW'), { threads: 1 }), /25 pages in a row failed.*cannot stand/));

  it('reads no further while the index is stalled, and then goes on', async () => {
    const gate = new Int32Array(new SharedArrayBuffer(4));
    const flow = addressOf(import.meta.resolve('../fixtures/stalling-flow.js'), stalling, { gate });
    const runtime = await Embedded.start(flow, { threads: 2, bytesInFlight: 1_000_000 });
    let read = 0;
    function* source() {
      while (read < 500) yield entryOf('word '.repeat(20_000), read++);
    }
    const parcels = collect(runtime.run(parcelsOf([source()], 1)));
    await setTimeout(1000);
    const readWhileStalled = read;
    Atomics.store(gate, 0, 1);
    assert.equal((await parcels.finally(() => runtime.close())).length, 500);
    assert.ok(readWhileStalled <= 11, `${readWhileStalled} pages were read`);
  });
});
