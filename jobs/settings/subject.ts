import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Subject } from '../../frontier/strategies/catalogue.js';
import { isCrawlFolder } from '../../store/folder.js';
import { liveGenerationOf } from '../folder/collection.js';
import { modelPathOf } from '../folder/generations.js';
import { scratchFolder } from '../scratch.js';
import { noTopic, settleTopic, type TopicOptions } from './topic.js';

/** Runs a job with the topic that the options give, or else with that of the crawl in a folder. */
export async function withSubject<T>(
  options: TopicOptions,
  dir: string | undefined,
  job: (subject: Subject) => Promise<T>,
): Promise<T> {
  const topic = await settleTopic(options);
  if (!topic) {
    if (!dir || !isCrawlFolder(dir)) throw noTopic();
    const live = liveGenerationOf(dir);
    return job({ model: modelPathOf(dir, live), focus: live.focus });
  }
  if (typeof topic.model === 'string') return job({ model: topic.model, focus: topic.focus });
  const [folder, remove] = scratchFolder();
  try {
    const model = join(folder, 'model.dowser');
    writeFileSync(model, topic.model);
    return await job({ model, focus: topic.focus });
  } finally {
    remove();
  }
}
