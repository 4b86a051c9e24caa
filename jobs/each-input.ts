import { Embedded } from '../runtime/embedded.js';
import type { FlowAddress } from '../runtime/flow.js';
import { parcelsOf } from '../runtime/parcel.js';
import type { Message } from '../schemas/stage.js';
import { isOutcome, type Reason, type Response } from '../schemas/topics.js';
import type { Entry } from '../store/capture-reader.js';
import { readInputs, type Input } from './inputs.js';
import { checkLimits } from './limits.js';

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
  { inputs, threads }: InputOptions,
  flow: FlowAddress<Response, Out>,
  present: (message: Out) => T,
): AsyncGenerator<InputResult<T>> {
  checkLimits({ threads });
  const origins: Input['origin'][] = [];
  async function* entries(): AsyncGenerator<Entry> {
    for await (const { origin, fetched } of readInputs([inputs].flat())) {
      origins.push(origin);
      yield { fetched, cursor: 0 };
    }
  }
  const runtime = await Embedded.start(flow, { threads });
  try {
    for await (const { items } of runtime.run(parcelsOf([entries()]))) {
      for (const item of items) {
        yield {
          ...origins.shift(),
          ...(isOutcome(item) ? { outcome: item.reason, detail: item.detail } : present(item)),
        };
      }
    }
  } finally {
    await runtime.close();
  }
}
