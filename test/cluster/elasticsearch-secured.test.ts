import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { inspect } from 'node:util';
import { withClient } from '../../store/elasticsearch/connection.js';
import { generationOn, indexServerAt } from '../../store/index-address.js';
import { createIndex, makeLive, openReader, openWriter } from '../../store/indexes.js';
import { documentOf } from '../support/documents.js';
import { startService } from './servers.js';

describe('a secured Elasticsearch', () => {
  let service, address, ca;
  const login = { USERNAME: 'dowser', PASSWORD: 'dowser-secret' };

  async function using(variables, act) {
    const names = Object.keys(variables).map((name) => `DOWSER_INDEX_${name}`);
    for (const [at, value] of Object.values(variables).entries()) process.env[names[at]] = value as string;
    return act().finally(() => names.forEach((name) => delete process.env[name]));
  }

  async function write(name) {
    const writer = await openWriter(address);
    await writer.write([await documentOf(name, name, 'penguin')]);
    await writer.commit(0).finally(() => writer.close());
  }

  async function count() {
    const reader = await openReader(address);
    return (await reader.find({ query: 'penguin', limit: 1 }).finally(() => reader.close())).total;
  }

  const keyFor = (cluster, privileges) =>
    using({ ...login, CA: ca }, () =>
      withClient(address.url, (client) =>
        client.security.createApiKey({
          name: 'test',
          role_descriptors: { own: { cluster, indices: [{ names: ['birds', 'birds.*'], privileges }] } },
        }),
      ),
    );

  before(async () => {
    service = await startService('elasticsearch', { SECURE: '1' });
    address = generationOn(indexServerAt(`${service.address}/birds`, ''), 1);
    ca = join(service.folder, 'ca.pem');
  });
  after(() => service?.remove());

  it("takes a password, or an API key with no rights beyond the crawl's names", async () => {
    const { encoded, id, api_key } = await keyFor(['monitor'], ['manage', 'read', 'write']);
    await using({ API_KEY: encoded, CA: ca }, async () => [
      await createIndex(address),
      await makeLive(address),
      await write('a'),
    ]);
    await using({ API_KEY: `${id}:${api_key}\n`, CA: readFileSync(ca, 'utf8') }, () => write('b'));
    assert.equal(await using({ ...login, CA: ca }, count), 2);
  });

  it('is searched with a key that may only read', async () => {
    const variables = { API_KEY: (await keyFor([], ['read', 'view_index_metadata'])).encoded, CA: ca };
    assert.equal(await using(variables, count), 2);
    await assert.rejects(
      using(variables, () => write('c')),
      /security_exception/,
    );
  });

  it('says what is wrong with a login, and gives no secret away', async () => {
    const faults = [
      [{ ...login }, /not trusted .* DOWSER_INDEX_CA/],
      [{ ...login, CA: 'missing.pem' }, /DOWSER_INDEX_CA names cannot be read/],
      [{ CA: ca }, /needs a login/],
      [{ ...login, PASSWORD: 'wrong-secret', CA: ca }, /refused the credentials/],
      [{ API_KEY: 'wrong-secret', CA: ca }, /refused the credentials/],
      [{ API_KEY: 'wrong-secret\nx', CA: ca }, /holds characters/],
    ];
    for (const [variables, message] of faults) {
      const error = await using(variables, () => createIndex(address)).catch((error) => error);
      assert.match(error.message, message);
      assert.doesNotMatch(inspect(error, { depth: null, showHidden: true }), /-secret|ZG93c2Vy/);
    }
  });
});
