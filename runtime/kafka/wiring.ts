/** A flow as topics and consumer groups. Nothing here knows any stage by name. */
import { loadSteps, type FlowAddress } from '../flow.js';
import type { Layout } from './layout.js';
import type { TopicPlan } from './topics.js';

/** One step of a flow, and the topics on either side of it. */
export interface Station {
  readonly name: string;
  readonly generation: number;
  readonly address: Omit<FlowAddress, 'flow'>;
  /** The step's place in the flow. */
  readonly at: number;
  readonly group: string;
  /** The first is where its dead letters are sent again. */
  readonly inputs: readonly string[];
  /** Each with the place of the step that reads it. */
  readonly outputs: readonly { readonly topic: string; readonly at: number; readonly isFeedback: boolean }[];
  readonly isKeeper: boolean;
  /** One process runs it, and any others stand by. */
  readonly isSingle: boolean;
}

export interface Wiring {
  readonly stations: readonly Station[];
  readonly plans: readonly TopicPlan[];
}

/** The topic in which a generation's pages go back to the frontier. It is kept, so that they can steer it again. */
export const feedbackTopicOf = (layout: Layout, generation: number): string => layout.stage(generation, 'frontier');

/** An outcome's key in that topic. Under its page's, a revisit that found nothing new would compact the page's links away. */
export const outcomeKey = (id: string): string => `${id} outcome`;

/** Gives each step a topic of its own. The first reads `source` as well. Of the `shared` keepers, several copies may run. */
export async function wire(
  layout: Layout,
  generation: number,
  address: Station['address'],
  source: string,
  shared: readonly string[] = [],
): Promise<Wiring> {
  const steps = await loadSteps(address);
  const topics = steps.map(({ name, placement }, at) => ({
    at,
    isFeedback: placement === 'feedback',
    topic: placement === 'feedback' ? feedbackTopicOf(layout, generation) : layout.stage(generation, name),
  }));
  const stations = steps.flatMap((step, at): Station[] => {
    if (step.placement === 'feedback') return [];
    const later = topics.slice(at + 1);
    const next = later.findIndex(({ isFeedback }) => !isFeedback);
    const { topic } = topics[at];
    const isKeeper = step.placement === 'single';
    return [
      {
        name: step.name,
        generation,
        address,
        at,
        group: topic,
        inputs: at === 0 ? [topic, source] : [topic],
        outputs: next < 0 ? later : later.slice(0, next + 1),
        isKeeper,
        isSingle: isKeeper && !shared.includes(step.name),
      },
    ];
  });
  const { length: partitions } = layout.partitions;
  return {
    stations,
    plans: topics.map(({ topic, isFeedback }) => ({ topic, partitions, kind: isFeedback ? 'archive' : 'queue' })),
  };
}
