import assert from 'node:assert/strict';
import { resolve } from 'node:path';
import avro from 'avsc';
import { firstValueFrom, of } from 'rxjs';
import ts from 'typescript';
import { describeTopic } from '../../learn/about.js';
import { projection } from '../../schemas/avro.js';
import { saveModel } from '../../store/model-file.js';
import { MemoryShelf } from '../../store/shelf.js';
import { indexing } from '../../topology.js';
import { fileWith } from '../support/scratch.js';
import { html } from '../support/site.js';
import { responseTo } from '../support/visits.js';

/** Typed arrays as Avro's bytes. */
function asAvro(value) {
  if (ArrayBuffer.isView(value)) return Buffer.from(value.buffer, value.byteOffset, value.byteLength);
  if (Array.isArray(value)) return value.map(asAvro);
  return typeof value === 'object'
    ? Object.fromEntries(Object.entries(value).map(([key, field]) => [key, asAvro(field)]))
    : value;
}

describe('the topics', () => {
  it('describe, in valid Avro, what each stage is really given', async () => {
    const model = fileWith('model', '');
    saveModel(model, describeTopic(['penguins']));
    const { steps } = indexing({ model, device: 'cpu', focus: { labels: ['relevant'], minRelevance: 0 }, index: '' });
    let batch = [responseTo('http://a.test/', html('Penguins', '<h1>Penguins</h1><img src=a.png>', ['/b']))];
    for (const { name, reads, placement, open } of steps) {
      const [type, message] = [avro.Type.forSchema(reads.avro), asAvro(projection(reads)(batch[0]))];
      assert.deepEqual(asAvro(type.fromBuffer(type.toBuffer(message))), message, name);
      if (placement === 'stateless')
        batch = await firstValueFrom(of(batch).pipe(await open({ shelf: new MemoryShelf() })));
    }
    assert.deepEqual(
      steps.map(({ name }) => name),
      ['clean', 'tokenize', 'encode', 'classify', 'summarize', 'frontier', 'index'],
    );
  });

  it('keep stages whose types differ from being connected', () => {
    const source = fileWith(
      'flow.mts',
      `import { cleaning } from '${resolve('dist/types/topology.js')}';
       import { Classified, Cleaned } from '${resolve('dist/types/schemas/topics.js')}';
       import { summarize } from '${resolve('dist/types/stages/summarize.js')}';
       import { tokenize } from '${resolve('dist/types/stages/tokenize.js')}';
       cleaning({}).stateless('fits', Cleaned, () => tokenize(null as never));
       cleaning({}).stateless('its topic does not come before it', Classified, summarize);
       cleaning({}).stateless('it cannot read its topic', Cleaned, summarize);`,
    );
    const program = ts.createProgram([source], {
      strict: true,
      skipLibCheck: true,
      module: ts.ModuleKind.NodeNext,
      types: [],
    });
    const file = program.getSourceFile(source);
    assert.deepEqual(
      program.getSemanticDiagnostics(file).map(({ start }) => file.getLineAndCharacterOfPosition(start).line + 1),
      [6, 7],
    );
  });
});
