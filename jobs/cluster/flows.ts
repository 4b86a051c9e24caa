/** The topology's flows, as this process runs them for a crawl on Kafka. */
import type { Device } from '../../learn/model.js';
import { feedbackTopicOf, wire, type Station, type Wiring } from '../../runtime/kafka/wiring.js';
import { indexAddressOf, type Generation } from '../../store/folder.js';
import { generationOn, type IndexAddress } from '../../store/index-address.js';
import { isClassifierModule } from '../../store/classifier-module.js';
import { analysing, indexing, slice } from '../../topology.js';
import { bearingsOf } from '../settings/steering-options.js';
import { MODELS } from './catalog.js';
import type { ClusterCrawl } from './cluster-crawl.js';

/** What differs from one machine to the next. */
export interface Locally {
  /** The crawl's folder, where this process has it. */
  readonly dir?: string;
  readonly device?: Device;
}

/** A user's classifier is code, which never travels through Kafka: each machine must have it at the same path. */
export const subjectOf = (
  crawl: ClusterCrawl,
  { id, model, focus }: Generation,
): Pick<Generation, 'model' | 'focus'> => ({
  model: isClassifierModule(model) ? model : crawl.copy.pathOf(MODELS, String(id)),
  focus,
});

export function wiringOf(
  crawl: ClusterCrawl,
  generation: Generation,
  { dir, device = 'auto' }: Locally = {},
): Promise<Wiring> {
  const { layout, setup } = crawl;
  const { id } = generation;
  const own = (): IndexAddress => (dir ? indexAddressOf(dir, id) : { kind: 'sqlite', path: '' });
  const index = setup.index ? generationOn(setup.index, id) : own();
  const flow = slice(indexing, { ...generation, ...subjectOf(crawl, generation), device, index });
  return wire(layout, id, flow, layout.capture, setup.index ? ['index'] : []);
}

/** `analyse` reads what a generation feeds back, beside the frontier. */
export async function analyserOf(crawl: ClusterCrawl, generation: Generation): Promise<Wiring & { station: Station }> {
  const { layout, catalog } = crawl;
  const { id } = generation;
  const { strategy } = bearingsOf(catalog.run.get()?.options ?? {});
  const settings = { ...strategy, ...subjectOf(crawl, generation), forgotten: catalog.forgotten.all() };
  const wiring = await wire(layout, id, slice(analysing, settings), feedbackTopicOf(layout, id));
  return { ...wiring, station: wiring.stations[0] };
}
