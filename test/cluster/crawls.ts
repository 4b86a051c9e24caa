import { randomBytes } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import kafkajs from 'kafkajs';
import { Brokers } from '../../runtime/kafka/brokers.js';
import { Topics } from '../../runtime/kafka/topics.js';
import { start } from '../support/command.js';
import { servers } from './servers.js';

const names = [];
const processes = [];

/** Has a crawl's topics and indexes deleted after the test, and gives its name. */
export const removedAfterwards = (name) => names[names.push(name) - 1];

export const newName = () => removedAfterwards(`test-${randomBytes(4).toString('hex')}`);

/** Starts a command, which is killed after the test. `said` gives its messages so far. */
export function run(...words) {
  const process = start(...words);
  let said = '';
  process.child.stderr.on('data', (text) => (said += text));
  processes.push(process);
  return { ...process, said: () => said };
}

export async function eventually(look) {
  for (let found; ; await setTimeout(200)) if ((found = await look())) return found;
}

export async function withAdmin(broker, job) {
  const admin = new kafkajs.Kafka({ brokers: [broker], logLevel: kafkajs.logLevel.NOTHING }).admin();
  await admin.connect();
  return job(admin).finally(() => admin.disconnect());
}

afterEach(async () => {
  for (const { child } of processes) child.kill('SIGKILL');
  await Promise.all(processes.splice(0).map(({ done }) => done));
  if (names.length === 0) return;
  const brokers = await Brokers.reach([servers.kafka]);
  for (const name of names.splice(0)) {
    await new Topics(brokers).remove(`dowser.${name}.`);
    const indexes = Object.keys(await (await fetch(`${servers.elasticsearch}/dowser-${name}-*`)).json());
    if (indexes.length > 0) await fetch(`${servers.elasticsearch}/${indexes.join()}`, { method: 'DELETE' });
  }
  brokers.close();
});
