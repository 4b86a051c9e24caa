import { setTimeout } from 'node:timers/promises';
import { Analyse } from '../../frontier/analyse.js';
import { Bulletin } from '../../frontier/bulletin.js';
import { urlInCaptureKey } from '../../runtime/kafka/layout.js';
import { read } from '../../runtime/kafka/reader.js';
import { feedbackTopicOf, outcomeKey } from '../../runtime/kafka/wiring.js';
import type { Forgotten } from '../../schemas/forgotten.js';
import { indexAddressOf } from '../../store/folder.js';
import { openWriter } from '../../store/indexes.js';
import { hostOf, requestId } from '../../web/url.js';
import { reading } from '../folder/collection.js';
import { covers } from '../folder/controls.js';
import type { ClusterCrawl } from './cluster-crawl.js';
import { lettersOf, struckOff } from './dead-letters.js';
import { survey, trimQueues } from './survey.js';

/** Time for the fetchers to hear of it, and for what they had sent to reach the capture. */
const HEARING_MS = 1000;

/**
 * Removes pages from a crawl on Kafka. From the first write on, no reader is given them and no frontier wants them. The
 * brokers shed their messages when they next compact. Doing it again finishes what a crash cut short.
 */
export async function forgetOnCluster(crawl: ClusterCrawl, dir: string, forgotten: Forgotten): Promise<void> {
  const { brokers, catalog, layout, offsets, sender, shelf } = crawl;
  await catalog.forgotten.put(forgotten, await shelf.nextNumber());
  if (await crawl.isRunning()) await setTimeout(HEARING_MS);
  const generations = catalog.generations.all();
  const isCovered = (url: string): boolean => URL.canParse(url) && covers(forgotten, url);

  const partition = layout.partitionOfHost('host' in forgotten ? forgotten.host : hostOf(forgotten.url));
  const starts = await offsets.starts([{ topic: layout.capture, partition }]);
  for await (const { messages } of read(brokers, starts, brokers.closed, await offsets.ends(starts))) {
    const keys = messages.flatMap(({ key, value }) => (value && isCovered(urlInCaptureKey(key)) ? [key] : []));
    const fedBack = keys.map((key) => requestId(urlInCaptureKey(key))).flatMap((id) => [id, outcomeKey(id)]);
    const scores = generations.flatMap(({ id }) => fedBack.map((key) => ({ topic: feedbackTopicOf(layout, id), key })));
    const deleted = [...scores, ...keys.map((key) => ({ topic: layout.capture, key }))];
    await sender.send(deleted.map((message) => ({ ...message, partition, value: null })));
  }
  for await (const letter of lettersOf(crawl)) if (isCovered(letter.url)) await sender.send([struckOff(crawl, letter)]);
  for (const { id } of generations)
    await reading(await openWriter(indexAddressOf(dir, id)), (writer) => writer.remove(forgotten));
  const bulletin = new Bulletin(shelf);
  const analysis = bulletin.read('analysis');
  if (analysis) await bulletin.post('analysis', Analyse.without(analysis, forgotten));
  await trimQueues(crawl, await survey(crawl));
}
