import { Embedded, type EmbeddedOptions } from '../../runtime/embedded.js';
import type { FlowAddress } from '../../runtime/flow.js';
import type { Message } from '../../schemas/stage.js';
import { isOutcome, type Reason, type Response } from '../../schemas/topics.js';
import { alongside } from './alongside.js';
import { readInputs, type Input } from './inputs.js';
import { checkLimits } from '../settings/limits.js';

export interface InputOptions {
  /** Files, folders, WARC files, crawls' folders, or tables. */
  readonly inputs: string | readonly string[];
  /** The most threads: one a core unless given. */
  readonly threads?: number;
}

/** What was made of one input or, if it held no page, why not. */
export type InputResult<T> = Input['origin'] & (T | { readonly outcome: Reason; readonly detail: string });

/** Passes each input through a flow on every core, and gives the results in input order. */
export async function* eachInput<Out extends Message, T>(
  { inputs, threads, shelf }: InputOptions & Pick<EmbeddedOptions, 'shelf'>,
  flow: FlowAddress<Response, Out>,
  present: (message: Out) => T,
): AsyncGenerator<InputResult<T>> {
  checkLimits({ threads });
  const runtime = await Embedded.start(flow, { threads, shelf });
  try {
    for await (const batch of alongside(runtime, readInputs([inputs].flat()), ({ fetched }) => fetched)) {
      for (const [{ origin }, item] of batch)
        yield { ...origin, ...(isOutcome(item) ? { outcome: item.reason, detail: item.detail } : present(item)) };
    }
  } finally {
    await runtime.close();
  }
}
