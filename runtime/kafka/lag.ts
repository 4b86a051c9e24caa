import type { Offsets } from './offsets.js';
import { partitionsOf, Places, type Place } from './places.js';

/** A consumer group, and what it has to read. */
export interface Readership {
  readonly group: string;
  readonly inputs: readonly string[];
  readonly partitions: readonly number[];
  /** Whether a committed place still counts. If not, the group is to read that partition from its start. */
  readonly counts?: (place: Place) => boolean;
}

export interface Progress {
  /** The messages that the group has yet to commit. */
  readonly lag: number;
  readonly reached: readonly Place[];
  readonly ends: readonly Place[];
}

export const behind = (reached: readonly Place[], ends: readonly Place[]): number =>
  reached.reduce((lag, { offset }, at) => lag + Math.max(0, ends[at].offset - offset), 0);

/** The ends are read last, so a lag of 0 means that the group had committed all that there then was. */
export async function progressOf(offsets: Offsets, readerships: readonly Readership[]): Promise<Progress[]> {
  const committed = await Promise.all(
    readerships.map(async ({ group, inputs, partitions, counts = () => true }) =>
      (await offsets.resumptions(group, partitionsOf(inputs, partitions))).map((place) =>
        counts(place) ? place : { ...place, offset: 0 },
      ),
    ),
  );
  const all = new Places(await offsets.ends(new Places(committed.flat()).all));
  return committed.map((reached) => {
    const ends = reached.map((place) => all.get(place)!);
    return { reached, ends, lag: behind(reached, ends) };
  });
}
