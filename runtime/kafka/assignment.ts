/** Who reads which partitions. Each function takes what the members held before, and gives what they hold now. */
export type Assigner = (partitions: readonly number[], held: readonly (readonly number[])[]) => number[][];

/** Shares that differ by one at most, with as few moves as that allows: a partition's state is costly to move. */
export const evenly: Assigner = (partitions, held) => {
  const free = new Set(partitions);
  const shares = held.map((): number[] => []);
  const fullestFirst = [...held.keys()].sort((a, b) => held[b].length - held[a].length);
  const fill = (offered: (member: number) => Iterable<number>): void =>
    fullestFirst.forEach((member, rank) => {
      const quota = Math.ceil((partitions.length - rank) / held.length);
      for (const partition of offered(member))
        if (shares[member].length < quota && free.delete(partition)) shares[member].push(partition);
    });
  fill((member) => held[member]);
  fill(() => free);
  return shares.map((share) => share.sort((a, b) => a - b));
};

/** All to one member, who keeps them while it lives. The others stand by. */
export const toOne: Assigner = (partitions, held) => {
  const holder = Math.max(
    0,
    held.findIndex((share) => share.length > 0),
  );
  return held.map((_, member) => (member === holder ? [...partitions] : []));
};
