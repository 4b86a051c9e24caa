/** Letting a generation catch up with a capture that may be growing. */
import { behind } from '../../runtime/kafka/lag.js';
import { pause, together, unless } from '../../runtime/kafka/waiting.js';
import type { Generation } from '../../store/folder.js';
import type { ClusterCrawl } from './cluster-crawl.js';
import { Crew, type CrewOptions } from './crew.js';
import { wiringOf } from './flows.js';
import { postOf, survey, trimQueues, type Survey } from './survey.js';

const LOOK_MS = 100;

/**
 * Resolves when all that is in the capture now is in a generation's index. Each stage in turn must pass the end that its
 * topic had once the stage before it had passed its own. Some process must be running them.
 */
export async function awaitLevel(
  crawl: ClusterCrawl,
  generation: Generation,
  signal: AbortSignal,
  onLook?: (posts: Survey) => unknown,
): Promise<void> {
  const posts = (await wiringOf(crawl, generation)).stations.map((station) => postOf(crawl, station));
  const look = (): Promise<Survey> => unless([signal], survey(crawl, posts));
  let now = await look();
  for (const at of posts.keys()) {
    const { ends } = now[at];
    for (; behind(now[at].reached, ends) > 0; now = await look()) {
      await onLook?.(now);
      await pause(LOOK_MS, signal);
    }
  }
  await trimQueues(crawl, now);
}

/** Runs a job while a generation is kept up, by any workers and by this process. Stopped, the workers go on with it. */
export async function building(
  crawl: ClusterCrawl,
  { id }: Generation,
  options: CrewOptions & { readonly signal?: AbortSignal },
  job: (over: AbortSignal, crew: Crew) => Promise<unknown>,
): Promise<void> {
  const stop = options.signal ?? crawl.brokers.closed;
  const crew = new Crew(crawl, { ...options, generation: id });
  await crew.check();
  await crawl.catalog.building.put(id, id);
  await together(stop, [crew.run, (over) => job(over, crew)]);
  if (!stop.aborted) await crawl.catalog.building.remove(id);
}
