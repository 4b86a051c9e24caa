/** Mocha's root hooks: a Kafka and an Elasticsearch for all the tests. Those that the environment names are used as they are. */
import { startService } from './services.js';

export { startService };

/** Their addresses, once the tests run. */
export const servers = {
  kafka: process.env.DOWSER_TEST_KAFKA,
  elasticsearch: process.env.DOWSER_TEST_ELASTICSEARCH,
};

const started = [];

export const mochaHooks = {
  async beforeAll() {
    const starting = Object.keys(servers)
      .filter((name) => !servers[name])
      .map(async (name) => {
        started.push(await startService(name));
        servers[name] = started.at(-1).address;
      });
    await Promise.allSettled(starting);
    await Promise.all(starting);
  },
  afterAll: () => Promise.all(started.map((service) => service.remove())),
};
