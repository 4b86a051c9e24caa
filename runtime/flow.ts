import type { RecordSchema } from '../schemas/avro.js';
import type { Message, Stage } from '../schemas/stage.js';
import type { Scored } from '../schemas/topics.js';
import type { Shelf } from '../store/shelf.js';

/** What a runtime hands to each stage that it opens. */
export interface Provisions {
  readonly shelf: Shelf;
}

type Opening<T> = (provisions: Provisions) => T | Promise<T>;

/** A stage that keeps what it is given. */
export interface Keeper<In, Out> {
  readonly stage: Stage<In, Out>;
  /** Makes durable all that the stage has given out, together with the capture's position that this reaches. */
  commit(cursor: number): void | Promise<void>;
  close(): void | Promise<void>;
}

/** A step reads one topic. Its stage is opened where it runs, because closures cross neither threads nor processes. */
export type Step<In = Message, Out = Message> = { readonly name: string; readonly reads: RecordSchema<In> } & (
  | { readonly placement: 'stateless'; readonly open: Opening<Stage<In, Out>> }
  | { readonly placement: 'single'; readonly open: Opening<Keeper<In, Out>> }
  | { readonly placement: 'feedback' }
);

/** Stages in a row, from messages of one type to another. A stage that cannot read what comes before it does not compile. */
export class Flow<In extends Message, Out extends Message> {
  /** Never set: it is how the compiler tells flows apart. */
  declare readonly ends?: (input: In) => Out;

  private constructor(readonly steps: readonly Step[]) {}

  static from<T extends Message>(): Flow<T, T> {
    return new Flow([]);
  }

  /** A stage of which any number of copies may run. If it fails on a page, that page becomes a dead letter. */
  stateless<Read extends Message, Next extends Message>(
    this: Flow<In, NoInfer<Read>>,
    name: string,
    reads: RecordSchema<Read>,
    open: Opening<Stage<NoInfer<Read>, Next>>,
  ): Flow<In, Next> {
    return this.#then({ name, reads, placement: 'stateless', open });
  }

  /** A stage of which one copy runs. If it fails, the stream stops, to go on from its last commit. */
  single<Read extends Message, Next extends Message>(
    this: Flow<In, NoInfer<Read>>,
    name: string,
    reads: RecordSchema<Read>,
    open: Opening<Keeper<NoInfer<Read>, Next>>,
  ): Flow<In, Next> {
    return this.#then({ name, reads, placement: 'single', open });
  }

  /** Shows the frontier each page's links, and passes the page on. */
  feedBack<Read extends Out & Scored>(this: Flow<In, Read>, reads: RecordSchema<Scored>): Flow<In, Read> {
    return this.#then({ name: 'frontier', reads, placement: 'feedback' });
  }

  #then<Read, Given, Next extends Message>(step: Step<Read, Given>): Flow<In, Next> {
    return new Flow([...this.steps, step as unknown as Step]);
  }
}

/** Where a thread or process finds a flow: an exported function of a module, and the plain settings to call it with. */
export interface FlowAddress<In extends Message = Message, Out extends Message = Message> {
  readonly module: string;
  readonly name: string;
  readonly settings: unknown;
  /** Never set. */
  readonly flow?: Flow<In, Out>;
}

export function addressOf<Settings, In extends Message, Out extends Message>(
  module: string,
  build: (settings: Settings) => Flow<In, Out>,
  settings: Settings,
): FlowAddress<In, Out> {
  return { module, name: build.name, settings };
}

export async function loadSteps({ module, name, settings }: Omit<FlowAddress, 'flow'>): Promise<readonly Step[]> {
  const exported = (await import(module)) as Record<string, (settings: unknown) => Flow<Message, Message>>;
  return exported[name](settings).steps;
}
