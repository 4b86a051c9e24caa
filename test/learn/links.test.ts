import assert from 'node:assert/strict';
import fc from 'fast-check';
import { averagePrecision, evolve } from '../../learn/links/evolution.js';
import { believe, dot, revise, sigmoid } from '../../learn/links/logistic.js';
import { classChances, fitNaiveBayes } from '../../learn/links/naive-bayes.js';
import { newOrdinal, rankOf, teachRank } from '../../learn/links/ordinal.js';
import { chancesOf, newPerceptron, teach } from '../../learn/links/perceptron.js';
import { coCitations, distancesToTargets, futureRewards, hubScores, pageRank } from '../../learn/links/ranks.js';
import { bm25, cosine, jaccard } from '../../learn/links/similarity.js';
import { WordTable } from '../../learn/links/word-table.js';
import { countedWordsOf, countIn, wordIn, wordsOf } from '../../learn/links/words.js';
import { below, seededRandom } from '../../learn/random.js';

const near = (actual, expected, tolerance = 1e-6) =>
  expected.forEach((value, at) => assert.ok(Math.abs(actual[at] - value) <= tolerance, `${actual} is not ${expected}`));
const webOf = (links, relevances) => ({ links, relevances, degrees: links.map(({ length }) => length) });

describe('link analysis', () => {
  it('gives PageRank that sums to the pages and is a fixed point', () => {
    const pages = fc.array(fc.tuple(fc.uniqueArray(fc.nat(7)), fc.nat(10)), { minLength: 8, maxLength: 8 });
    const property = fc.property(pages, (list) => {
      const web = webOf(
        list.map(([links]) => links),
        list.map(([, tenths]) => tenths / 10),
      );
      const ranks = pageRank(web, 200);
      near([ranks.reduce((sum, rank) => sum + rank)], [8]);
      near(pageRank(web, 201), ranks);
    });
    fc.assert(property, { seed: 1, numRuns: 40 });
  });

  it('biases PageRank toward the topic', () =>
    // In a cycle of two with all jumps to the first, r₀ = 0.15 · 2 + 0.85 r₁ and r₁ = 0.85 r₀.
    near(pageRank(webOf([[1], [0]], [1, 0]), 200), [2 / 1.85, 1.7 / 1.85], 1e-3));

  it('finds the hub of the relevant pages, not that of the many others', () => {
    const web = webOf([[2, 3], [4, 5, 6, 7], [], [], [], [], [], []], [0, 0, 1, 1, 0, 0, 0, 0]);
    assert.ok(hubScores(web)[0] > 100 * hubScores(web)[1]);
    near(coCitations(web), [0.5, 0]);
  });

  it('discounts a reward, and counts the links to it', () => {
    const chain = webOf([[1], [2], [3], [], [4]], [0, 0, 0, 1, 0]);
    near(futureRewards(chain), [0.125, 0.25, 0.5, 1, 0]);
    near(distancesToTargets(chain, 4), [3, 2, 1, 0, 4]);
  });
});

describe('the link learners', () => {
  it('recover the weights of a logistic model, and leave those held fixed', () => {
    const [random, truth] = [seededRandom(1), [-1, 2, 0.5]];
    const belief = believe([0, 0, 0.5], [4, 4, 0]);
    for (let step = 0; step < 4000; step++) {
      const values = [1, 4 * random() - 2, random()];
      revise(belief, values, Number(random() < sigmoid(dot(truth, values))));
    }
    near(belief.weights, truth, 0.2);
    assert.equal(belief.weights[2], 0.5);
  });

  it("give naive Bayes's posterior", () => {
    const bayes = fitNaiveBayes([[1], [1], [2]], [0, 0, 1], 2);
    const [first, second] = [(2 * 2.5) / 3, 0.5 / 2];
    near(classChances(bayes, [1, 99]), [first / (first + second), second / (first + second)]);
  });

  it('learn exclusive or, which takes a hidden layer', () => {
    const network = newPerceptron(2, seededRandom(1));
    const cases = [
      [[1, 3], 0],
      [[1, 4], 1],
      [[2, 3], 1],
      [[2, 4], 0],
    ];
    for (let epoch = 0; epoch < 300; epoch++) for (const [features, label] of cases) teach(network, features, label);
    for (const [features, label] of cases) assert.ok(chancesOf(network, features)[label] > 0.9);
  });

  it('rank by ordinal regression, and learn from examples with no label', () => {
    const [model, random] = [newOrdinal(3), seededRandom(1)];
    const unlabelled = (features) => ({ features, least: 0, most: 2 });
    for (let step = 0; step < 3000; step++) {
      const rank = below(3, random);
      teachRank(model, { features: [rank], least: rank, most: rank });
      // Feature 10 never has a label, but keeps company with that of the highest rank.
      teachRank(model, unlabelled([2, 10]));
    }
    assert.deepEqual(
      [0, 1, 2].map((feature) => rankOf(model, unlabelled([feature]))[0]),
      [0, 1, 2],
    );
    assert.ok(model.weights[10] > 0.5);
    assert.equal(rankOf(model, { features: [2], least: 0, most: 1 })[0], 1);
  });

  it('evolve toward the fittest, and never fall below the ancestor', () => {
    const best = [0.9, 0.1, 0.5];
    const fitnessOf = (genome) => -genome.reduce((sum, gene, at) => sum + (gene - best[at]) ** 2, 0);
    near(evolve([0, 0, 0], fitnessOf, 60, seededRandom(1)), best, 0.05);
    assert.deepEqual(evolve(best, fitnessOf, 3, seededRandom(1)), best);
    near([averagePrecision([3, 2, 1], [1, 0, 1])], [(1 + 2 / 3) / 2]);
  });

  it('measure similarity by the usual formulas', () => {
    const [topic, text] = [
      new Map([
        [1, 3],
        [2, 4],
      ]),
      new Map([
        [2, 2],
        [3, 2],
      ]),
    ];
    near(
      [cosine(topic, text), jaccard(topic, text), bm25(topic, text, 4)],
      [8 / 5 / Math.sqrt(8), 1 / 3, (4 * 2) / 3.2 / 7],
    );
  });

  it('spell a word alike in a link and in a page', () => {
    const counted = countedWordsOf('The Penguin, the PENGUIN and 企鵝');
    assert.deepEqual([wordIn(counted[0]), countIn(counted[0])], [wordsOf('penguin')[0], 2]);
    assert.deepEqual(Array.from(counted.slice(1), wordIn), wordsOf('企鹅'));
  });
});

describe('a table of words', () => {
  it('sums what a map would, even when full, and gives the best first', () => {
    const additions = fc.array(fc.tuple(fc.oneof(fc.nat(8), fc.nat(2 ** 27 - 1)), fc.integer({ min: -9, max: 99 })));
    const property = fc.property(additions, (pairs) => {
      const sums = new Map();
      for (const [word, amount] of pairs) sums.set(word, (sums.get(word) ?? 0) + amount);
      const table = new WordTable(sums.size);
      for (const [word, amount] of pairs) table.add(word, amount);
      for (const word of [...sums.keys(), 0, 9]) assert.equal(table.get(word), sums.get(word) ?? 0);
      const highest = [...sums.values()].filter((sum) => sum > 0).sort((a, b) => b - a);
      assert.deepEqual(
        table.best(3).map(([, sum]) => sum),
        highest.slice(0, 3),
      );
    });
    fc.assert(property, { seed: 1 });
  });
});
