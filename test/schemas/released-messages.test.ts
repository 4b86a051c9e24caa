import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { firstValueFrom, of } from 'rxjs';
import { fingerprintOf } from '../../runtime/kafka/avro-types.js';
import { Decoder, encode } from '../../runtime/kafka/codec.js';
import { Outcome } from '../../schemas/topics.js';
import { seedWant, Want } from '../../schemas/want.js';
import { MemoryShelf } from '../../store/shelf.js';
import { indexing } from '../../topology.js';
import { fixture } from '../support/scratch.js';

/** One page as that release left it in each stage's topic, with the schema that it announced. */
const WRITTEN = JSON.parse(readFileSync(new URL('messages-0.2.0.json', import.meta.url), 'utf8'));
const SCHEMAS = new Map(Object.values(WRITTEN).map(({ schema }) => [fingerprintOf(schema), Buffer.from(schema)]));

function decoded(schema, bytes) {
  const message = new Decoder([schema], { get: (_, fingerprint) => SCHEMAS.get(fingerprint) }).decode(bytes);
  if (message instanceof Error) throw message;
  return message;
}
const written = (name, schema) => decoded(schema, Buffer.from(WRITTEN[name].message, 'base64'));

describe('the messages that release 0.2.0 left on Kafka', () => {
  const model = fixture('released/0.2.0/generations/1/model.dowser');
  const focus = { labels: ['seabirds'], minRelevance: 0 };
  const { steps } = indexing({ model, device: 'cpu', focus, extract: {}, index: '' });
  const [frontier, index] = steps.slice(-2);

  /** What the frontier and the index must be told. */
  const essence = (scored, { title, text, judgement, details, keywords, titleTerms, textTerms, fingerprint }) => ({
    links: scored.links,
    words: [...scored.words].sort(),
    ...{
      title,
      keywords,
      titleTerms,
      textTerms,
      fingerprint,
      text: String(text),
      records: JSON.parse(details).records,
    },
    verdict: judgement.verdict,
    relevance: judgement.relevance.toFixed(4),
  });

  for (const [first, { name, reads }] of steps.slice(0, -2).entries())
    it(`give the same page from the topic of ${name} on`, async () => {
      let item = written(name, reads);
      for (const [at, step] of steps.slice(first, -2).entries()) {
        const given = at === 0 ? item : decoded(step.reads, encode(step.reads, item));
        [item] = await firstValueFrom(of([given]).pipe(await step.open({ shelf: new MemoryShelf() })));
      }
      assert.deepEqual(
        essence(...[frontier, index].map(({ reads }) => decoded(reads, encode(reads, item)))),
        essence(written('frontier', frontier.reads), written('index', index.reads)),
      );
    });

  it('give their outcomes and wants', () => {
    assert.equal(written('outcome', Outcome).detail, 'HTTP 404');
    assert.deepEqual({ ...written('want', Want) }, seedWant('http://a.test/'));
  });
});
