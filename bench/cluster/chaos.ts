// One crawl on servers of its own, during which everything is killed in turn. It fails if a page is lost or indexed
// twice, or if the sites' log shows a broken delay. It takes about four minutes.
import assert from 'node:assert/strict';
import { setTimeout } from 'node:timers/promises';
import { growingWeb } from '../../test/cluster/growing-web.js';
import { startService } from '../../test/cluster/services.js';
import { dowser, start } from '../../test/support/command.js';
import { folderWith } from '../../test/support/scratch.js';

const [HOSTS, DELAY_MS, OUTAGE_MS] = [12, 400, 30_000];
const STAGES = ['fetch', 'clean', 'tokenize', 'encode', 'classify', 'summarize', 'index', 'analyse'];

const [kafka, search] = await Promise.all([startService('kafka'), startService('elasticsearch')]);
const web = await growingWeb(HOSTS);
const dir = folderWith();
const where = ['--kafka', kafka.address, '--name', 'chaos'];
const topic = [
  '--about',
  'penguins on the ice',
  '--index',
  search.address,
  '--stages',
  'none',
  '--max-pages',
  '1000000',
];
const manners = ['--delay', String(DELAY_MS / 1000), '--allow-net', '127.0.0.0/8', '--no-sitemaps'];

type Process = ReturnType<typeof start>;

const running = new Set<Process>();
const unexpected: string[] = [];
function run(...words: string[]): Process {
  const process = start(...words);
  running.add(process);
  process.done.then(
    ({ status, stderr }) => running.delete(process) && status !== 0 && unexpected.push(`${words}: ${stderr}`),
  );
  return process;
}
const worker = (stage: string): Process => run('stage', stage, ...where, '--threads', '1');
const steering = (): Process => run('crawl', ...web.seeds, '--dir', dir, ...where, ...topic, ...manners, '--json');
async function end(process: Process, signal: NodeJS.Signals): Promise<void> {
  running.delete(process);
  process.child.kill(signal);
  await process.done;
}

/** Does something, and then waits until pages that were fetched after it have been indexed. */
async function blow(name: string, strike: () => unknown): Promise<void> {
  const began = performance.now();
  await strike();
  const indexed = async () => (await dowser('status', '--dir', dir, '--json')).lines[0]?.total ?? 0;
  const goal =
    web.log.filter(({ url }) => !url.endsWith('/robots.txt')).reduce((urls, { url }) => urls.add(url), new Set()).size +
    30;
  while ((await indexed()) < goal) {
    assert.deepEqual(unexpected, []);
    assert.ok(performance.now() - began < 180_000, `the crawl did not go on after: ${name}`);
    await setTimeout(2000);
  }
  console.log(`${name}: new pages were indexed within ${((performance.now() - began) / 1000).toFixed()} s`);
}

try {
  const workers = Object.fromEntries(STAGES.map((stage) => [stage, worker(stage)]));
  const steerer = steering();
  await blow('start', () => {});
  for (const stage of STAGES) {
    await blow(`SIGKILL ${stage}`, async () => {
      await end(workers[stage], 'SIGKILL');
      workers[stage] = worker(stage);
    });
  }
  const standby = steering();
  await blow('add a standby for the steering process', () => {});
  await blow('SIGKILL the steering process', () => end(steerer, 'SIGKILL'));

  const extra: Process[] = [];
  await blow('add workers', () => extra.push(...['fetch', 'fetch', 'clean', 'index'].map(worker)));
  await blow('SIGSTOP a fetcher for 15 s', async () => {
    extra[0].child.kill('SIGSTOP');
    await setTimeout(15_000);
    extra[0].child.kill('SIGCONT');
  });
  await blow('restart the broker', () => kafka.stop().then(kafka.start));
  await blow('stop the search server for 30 s', async () => {
    await search.stop();
    await Promise.all([setTimeout(OUTAGE_MS), end(extra.pop()!, 'SIGTERM')]);
    await search.start();
  });
  await blow('remove workers', () => Promise.all([workers.fetch, ...extra.slice(1)].map((one) => end(one, 'SIGTERM'))));

  web.stopGrowing();
  const [result] = (await standby.done).lines;
  assert.deepEqual(unexpected, []);
  assert.equal(result.ending, 'exhausted');
  assert.equal(result.fetched, web.pages.size);
  const rows = (await dowser('export', '--dir', dir, '--all')).lines.filter(({ outcome }) => outcome !== 'redirected');
  assert.deepEqual(rows.map(({ url }) => url).sort(), [...web.pages].sort());
  for (const { url, outcome } of rows) assert.equal(outcome, web.isAboutPenguins(url) ? 'relevant' : 'off-topic', url);
  assert.ok(web.shortestGap() >= DELAY_MS, `two requests to one host were ${web.shortestGap()} ms apart`);
  const again = web.log.filter(({ url }) => web.pages.has(url)).length - web.pages.size;
  console.log(`${web.pages.size} pages, each indexed once; ${again} were fetched again.`);
  console.log(`The shortest gap on one host was ${web.shortestGap().toFixed()} ms, with a delay of ${DELAY_MS} ms.`);
} finally {
  await Promise.all([...running].map((process) => end(process, 'SIGKILL')));
  web.close();
  await Promise.all([kafka.remove(), search.remove()]);
}
