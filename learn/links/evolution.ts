/** A genetic algorithm over vectors of weights from 0 to 1. */
import { below, type Random } from '../random.js';

export type Genome = readonly number[];

const POPULATION = 24;
const ELITE = 2;
const TOURNAMENT = 3;
const MUTATION = { chance: 0.15, reach: 0.6 };

/** Gives the fittest genome of the last generation, which is no less fit than `ancestor`. */
export function evolve(
  ancestor: Genome,
  fitnessOf: (genome: Genome) => number,
  generations: number,
  random: Random,
): Genome {
  const ranked = (genomes: Genome[]): Genome[] =>
    genomes
      .map((genome) => ({ genome, fitness: fitnessOf(genome) }))
      .sort((a, b) => b.fitness - a.fitness)
      .map(({ genome }) => genome);
  const mutated = (gene: number): number =>
    random() < MUTATION.chance ? Math.min(1, Math.max(0, gene + (random() - 0.5) * MUTATION.reach)) : gene;

  let population = ranked([
    ancestor,
    ...Array.from({ length: POPULATION - 1 }, () => ancestor.map(() => random() ** 3)),
  ]);
  const parent = (): Genome =>
    population[Math.min(...Array.from({ length: TOURNAMENT }, () => below(POPULATION, random)))];
  const child = (): Genome => {
    const [mother, father] = [parent(), parent()];
    return mother.map((gene, at) => mutated(random() < 0.5 ? gene : father[at]));
  };
  for (let generation = 0; generation < generations; generation++)
    population = ranked([...population.slice(0, ELITE), ...Array.from({ length: POPULATION - ELITE }, child)]);
  return population[0];
}

/** The mean, over the rewards, of the precision at the point where each is met, when examples are taken by their scores. */
export function averagePrecision(scores: readonly number[], rewards: readonly number[]): number {
  let [found, sum] = [0, 0];
  [...scores.keys()]
    .sort((a, b) => scores[b] - scores[a])
    .forEach((example, taken) => (sum += (rewards[example] * (found += rewards[example])) / (taken + 1)));
  return found > 0 ? sum / found : 0;
}
