import { announce } from '../../runtime/kafka/codec.js';
import { seedWant } from '../../schemas/want.js';
import type { Change } from '../../store/frontier-store.js';
import type { Controls } from '../folder/controls.js';
import { CAPTURE_SCHEMAS, capturedIn, captureMessage, visitAt } from './capture.js';
import type { ClusterCrawl } from './cluster-crawl.js';
import { forgetOnCluster } from './forget.js';
import { changelogOf } from './frontier-copy.js';
import { ClusterGenerations } from './generations.js';
import { awaitLevel, building } from './level.js';
import { openCrawl } from './open.js';
import { sendWants } from './seeds.js';
import { stagesIn, survey } from './survey.js';

function controlsFor(crawl: ClusterCrawl, dir: string): Controls {
  const { brokers, catalog, reports, layout } = crawl;
  const generations = new ClusterGenerations(crawl, dir);

  /** Lets a generation catch up with this process's help, and then does something while it is still kept up. */
  async function level(id: number, then?: () => Promise<void>): Promise<void> {
    const generation = generations.numbered(id);
    await building(crawl, generation, { dir }, (over) => awaitLevel(crawl, generation, over).then(then));
  }

  return {
    shelf: crawl.shelf,
    async pulse() {
      await crawl.catchUp();
      const [running, standing] = [await crawl.isRunning(), reports.standing.get()];
      if (!standing) return { running, run: undefined };
      const stages = await stagesIn(crawl, await survey(crawl), standing.seconds);
      const ending = standing.run === catalog.run.get()?.id && !running ? standing.ending : null;
      return { running, run: { ...standing, ending, stages, paused: running && catalog.isPaused } };
    },
    captured: (warn) => capturedIn(crawl, warn),
    visitAt: (whereabouts) => visitAt(crawl, whereabouts),
    pause: (paused) => catalog.paused.put((paused && catalog.run.get()?.id) || ''),
    addSeeds: (urls) => sendWants(crawl, urls.map(seedWant)),
    async rejudge(visits) {
      await announce(crawl.shelf, CAPTURE_SCHEMAS);
      for (const whereabouts of visits) {
        const fetched = await visitAt(crawl, whereabouts);
        if (fetched) await crawl.sender.send([captureMessage(layout, fetched)]);
      }
      if (!(await crawl.isRunning())) await level(generations.live!.id);
    },
    adopt: (id) => level(id, () => generations.adopt(generations.numbered(id))),
    discard: async (id, earlier) => generations.discard(generations.numbered(id), earlier),
    forget: (forgotten) => forgetOnCluster(crawl, dir, forgotten),
    close: () => Promise.resolve(brokers.close()),
  };
}

/** The controls of a crawl on Kafka. They also bring its folder up to date. */
export async function clusterControls(dir: string): Promise<Controls> {
  const crawl = await openCrawl({ dir });
  try {
    return controlsFor(crawl, dir);
  } catch (error) {
    crawl.brokers.close();
    throw error;
  }
}

/** The frontier of a crawl on Kafka, as the changes that make it up. */
export async function* frontierChanges(dir: string): AsyncGenerator<Change[]> {
  const crawl = await openCrawl({ dir });
  try {
    yield* changelogOf(crawl, crawl.layout.partitions, crawl.brokers.closed);
  } finally {
    crawl.brokers.close();
  }
}
