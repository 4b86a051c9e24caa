import assert from 'node:assert/strict';
import fc from 'fast-check';
import { evenly, toOne } from '../../runtime/kafka/assignment.js';
import { fingerprintOf } from '../../runtime/kafka/avro-types.js';
import { announce, Decoder, encode } from '../../runtime/kafka/codec.js';
import { array, boolean, bytes, double, floats, int, map, oneOf, record, string, uints } from '../../schemas/avro.js';
import { MemoryShelf } from '../../store/shelf.js';

const Point = record('Point', { name: string, weight: double });
const Before = record('Sample', { text: string, dropped: array(int), first: Point });
const After = record('Sample', {
  text: string,
  first: record('Point', { ...Point.fields, isNew: boolean }),
  kind: oneOf(['content', 'other']),
  body: bytes,
  vector: record('Vector', { indices: uints, values: floats }),
  weights: array(double),
  meta: map(string),
});
const plain = (value) => structuredClone({ ...value, body: new Uint8Array(value.body) });

const samples = fc.record(
  {
    text: fc.string({ unit: 'grapheme' }),
    first: fc.record({ name: fc.string(), weight: fc.double(), isNew: fc.boolean() }),
    kind: fc.constantFrom('content', 'other'),
    body: fc.uint8Array(),
    vector: fc.record({ indices: fc.uint32Array(), values: fc.float32Array() }),
    weights: fc.array(fc.double()),
    meta: fc.dictionary(fc.stringMatching(/^[a-z]+$/), fc.string()),
  },
  { noNullPrototype: true },
);

describe('the Avro codec', () => {
  const decoder = new Decoder([After]);

  it('names a schema as the specification does', () => {
    // The fingerprint of "int" in Avro's own test data, which gives it as a signed number.
    assert.equal(Buffer.from(fingerprintOf('"int"'), 'hex').readBigInt64LE(), 8247732601305521295n);
    const message = encode(Point, { name: 'a', weight: 0 });
    const canonical =
      '{"name":"Point","type":"record","fields":[{"name":"name","type":"string"},{"name":"weight","type":"double"}]}';
    assert.equal(message.toString('hex'), `c301${fingerprintOf(canonical)}0261${'00'.repeat(8)}`);
  });

  it('reads what it wrote', () =>
    fc.assert(
      fc.property(samples, (sample) => assert.deepEqual(plain(decoder.decode(encode(After, sample))), plain(sample))),
      { seed: 1 },
    ));

  it('takes a large message, and a record that is used twice', () => {
    const Pair = record('Pair', { from: Point, to: array(Point) });
    const pair = { from: { name: '字'.repeat(2e6), weight: 1 }, to: [{ name: 'b', weight: 2 }] };
    assert.deepEqual(structuredClone(new Decoder([Pair]).decode(encode(Pair, pair))), pair);
  });

  it('reads an older schema that was announced, and leaves the newer fields empty', async () => {
    const shelf = new MemoryShelf();
    const message = encode(Before, { text: 'old', dropped: [1, 2], first: { name: 'p', weight: 0.5 } });
    const reader = new Decoder([After], shelf);
    assert.ok(reader.lacksSchemaOf(message));
    assert.match(reader.decode(message).message, /its schema, \w{16}, is unknown/);
    await announce(shelf, [Before, Point]);
    assert.deepEqual(plain(reader.decode(message)), {
      text: 'old',
      first: { name: 'p', weight: 0.5, isNew: false },
      kind: 'content',
      body: new Uint8Array(),
      vector: { indices: new Uint32Array(), values: new Float32Array() },
      weights: [],
      meta: {},
    });
    assert.match(reader.decode(encode(Point, { name: '', weight: 0 })).message, /a Point does not belong/);
  });

  it('refuses a message that is cut short, too long, or claims more items than it could hold', () => {
    fc.assert(
      fc.property(samples, fc.nat(), (sample, cut) => {
        const message = encode(After, sample);
        assert.ok(decoder.decode(message.subarray(0, cut % message.length)) instanceof Error);
        assert.ok(decoder.decode(Buffer.concat([message, Buffer.alloc(1)])) instanceof Error);
      }),
      { seed: 2 },
    );
    const List = record('List', { weights: array(double) });
    const billion = Buffer.concat([encode(List, { weights: [] }).subarray(0, 10), Buffer.from('80a8d6b907', 'hex')]);
    assert.match(new Decoder([List]).decode(billion).message, /a length in it is wrong/);
  });
});

describe('the assignment of partitions', () => {
  const cases = fc.tuple(fc.integer({ min: 1, max: 40 }), fc.integer({ min: 1, max: 9 }));
  const numbers = (count) => [...Array(count).keys()];

  it('gives each to one member, evenly, and moves only what a newcomer takes', () =>
    fc.assert(
      fc.property(cases, ([count, members]) => {
        const before = evenly(numbers(count), Array(members).fill([]));
        const after = evenly(numbers(count), [...before, []]);
        const sizes = after.map(({ length }) => length);
        assert.deepEqual(
          after.flat().sort((a, b) => a - b),
          numbers(count),
        );
        assert.ok(Math.max(...sizes) - Math.min(...sizes) <= 1);
        before.forEach((share, member) => assert.ok(after[member].every((partition) => share.includes(partition))));
      }),
      { seed: 3 },
    ));

  it('leaves a single stage with the member that has it', () =>
    assert.deepEqual(toOne([0, 1], [[], [0, 1], []]), [[], [0, 1], []]));
});
