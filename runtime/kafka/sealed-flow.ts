/**
 * A station's step between Avro's decoding and encoding, as a flow of its own. A worker thread runs all three, so that
 * only bytes cross to it, and the main thread stays free for heartbeats.
 */
import { map, pipe } from 'rxjs';
import { bytes, long, record, type Infer } from '../../schemas/avro.js';
import type { Batch, Message, Stage } from '../../schemas/stage.js';
import { isOutcome, Outcome, Visit } from '../../schemas/topics.js';
import { hostOf } from '../../web/url.js';
import { loadSteps, type Step } from '../flow.js';
import { Decoder, encode } from './codec.js';
import { BorrowedShelf } from './lent-shelf.js';
import { MAX_MESSAGE_BYTES } from './topics.js';
import type { Station } from './wiring.js';

/** A message as Kafka holds it. `visit` has only a `url`, by which errors name it. `position` is -1 past the capture. */
const Sealed = record('Sealed', { visit: Visit, value: bytes, position: long });
export type Sealed = Infer<typeof Sealed>;

/** What a stage made of one message: a value for each of its outputs, end to end. */
export interface Resealed extends Message {
  readonly id: string;
  readonly host: string;
  readonly isPage: boolean;
  readonly values: Uint8Array;
  readonly lengths: readonly number[];
}

export interface SealedSettings {
  readonly station: Station;
  /** The folder that holds the process's copy of the shelf. */
  readonly shelf: string;
}

export const asBuffer = ({ buffer, byteOffset, length }: Uint8Array): Buffer => Buffer.from(buffer, byteOffset, length);

export function unseal(decoder: Decoder<Message>, { value, position }: Sealed): Message | Error {
  const item = decoder.decode(asBuffer(value));
  if (item instanceof Error) return item;
  // A fault in the address would stop the frontier, where no message is tried alone.
  if (!URL.canParse(item.visit.url)) return new Error('its visit has no address');
  return position < 0 ? item : { ...item, visit: { ...item.visit, position } };
}

export function reseal(item: Message, readers: readonly Step[]): Omit<Resealed, 'visit'> {
  const values = readers.map(({ reads }) => (isOutcome(item) ? encode(Outcome, item) : encode(reads, item)));
  const lengths = values.map(({ length }) => length);
  if (Math.max(...lengths) > MAX_MESSAGE_BYTES)
    throw new Error(`its message would pass ${MAX_MESSAGE_BYTES / 2 ** 20} MB`);
  const { id, url } = item.visit;
  const joined = values.length === 1 ? values[0] : Buffer.concat(values);
  return { id, host: hostOf(url), isPage: !isOutcome(item), lengths, values: joined };
}

/** A message that cannot be read becomes an outcome, which marks a dead letter. The stage never sees it. */
function around(
  stage: Stage<Message, Message>,
  decoder: Decoder<Message>,
  readers: readonly Step[],
): Stage<Sealed, Resealed> {
  const isForStage = (item: Message | Error): item is Message =>
    !(item instanceof Error) && item.visit.purpose !== 'robots';
  // A thread is given one batch at a time.
  let given: { visit: Visit; item: Message | Error }[] = [];

  function open(batch: Batch<Sealed>): Batch<Message> {
    given = (batch as readonly Sealed[]).map((sealed) => ({ visit: sealed.visit, item: unseal(decoder, sealed) }));
    return given.map(({ item }) => item).filter(isForStage);
  }

  function close(results: Batch<Message>): Batch<Resealed> {
    const count = given.filter(({ item }) => isForStage(item)).length;
    if (results.length !== count) throw new Error(`it gave ${results.length} items for ${count}`);
    let next = 0;
    return given.map(({ visit, item }) => {
      if (item instanceof Error) return { visit, reason: 'dead-letter', detail: item.message };
      return { visit, ...(isForStage(item) ? reseal(results[next++], readers) : reseal(item, [])) };
    });
  }
  return pipe(map(open), stage, map(close));
}

export function sealed({ station, shelf: folder }: SealedSettings): { steps: readonly object[] } {
  async function open(): Promise<object> {
    const steps = await loadSteps(station.address);
    const step = steps[station.at] as Extract<Step, { open: unknown }>;
    const shelf = new BorrowedShelf(folder);
    const wrapped = (stage: Stage<Message, Message>): Stage<Sealed, Resealed> =>
      around(
        stage,
        new Decoder<Message>([step.reads, Outcome], shelf),
        station.outputs.map(({ at }) => steps[at]),
      );
    if (step.placement === 'stateless') return wrapped(await step.open({ shelf }));
    const keeper = await step.open({ shelf });
    return {
      stage: wrapped(keeper.stage),
      commit: (cursor: number) => keeper.commit(cursor),
      close: () => keeper.close(),
    };
  }
  return { steps: [{ name: station.name, reads: Sealed, placement: station.isKeeper ? 'single' : 'stateless', open }] };
}
