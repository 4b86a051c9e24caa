// The default strategy less each part, and with each other strategy added, on the tuning sets:
// npx tsx bench/strategies/ablation.ts DATA CACHE [ROW...]
import { trail } from '../../frontier/strategies/best-first.js';
import { either } from '../../frontier/strategies/compose.js';
import { cluesFor, defaultStrategy, PRIORS } from '../../frontier/strategies/default.js';
import { gateways } from '../../frontier/strategies/gateways.js';
import { genetic } from '../../frontier/strategies/genetic.js';
import { levels, parseLevels } from '../../frontier/strategies/levels.js';
import { coCitation, hits, pageRank } from '../../frontier/strategies/link-analysis.js';
import type { LinkScorer } from '../../frontier/strategies/link-scorer.js';
import { predictor, type Priors } from '../../frontier/strategies/predictor.js';
import { Reader } from '../../frontier/strategies/reading.js';
import { qLearning } from '../../frontier/strategies/reinforcement.js';
import { Guide } from '../../learn/links/guide.js';
import { geometricMean } from '../averages.js';
import { printTable, type Contender } from './table.js';

/** Hopeless crawls are given up at this rate, which saves most of the time. */
const FLOOR = 0.05;
/** An added strategy can raise a link's chance by up to this. */
const SAY = 0.15;

const altered =
  (left: string, priors: Priors = PRIORS): Contender =>
  ({ reader }) =>
    either('', [
      predictor(
        reader,
        cluesFor(reader).filter(({ name }) => name !== left),
        priors,
      ),
      gateways(reader),
    ]);

const withAdded =
  (make: (reader: Reader) => LinkScorer): Contender =>
  ({ reader }) => {
    const added = make(reader);
    return either('', [defaultStrategy(reader), { ...added, score: (...given) => SAY * (added.score(...given) ?? 0) }]);
  };

const clues = cluesFor(new Reader(() => new Guide())).map(({ name }) => [`without ${name}`, altered(name)]);
const fixed = Object.fromEntries(Object.entries(PRIORS).map(([name, [weight]]) => [name, [weight, 0] as const]));

await printTable(
  ['wiki tuning', 'webkb tuning'],
  {
    default: ({ reader }) => defaultStrategy(reader),
    ...Object.fromEntries(clues),
    'without gateways': ({ reader }) => predictor(reader, cluesFor(reader), PRIORS),
    'with fixed weights': altered('', fixed),
    'with tunnelling': withAdded(() => trail),
    'with pagerank': withAdded(() => pageRank),
    'with hits': withAdded(() => hits),
    'with co-citation': withAdded(() => coCitation),
    'with q-learning': withAdded(qLearning),
    'with levels': withAdded((reader) => levels(reader, parseLevels([]))),
    'with genetic': withAdded(genetic),
  },
  // The rates differ tenfold between tasks, and a geometric mean lets each count alike.
  { floor: FLOOR, average: geometricMean },
);
