import { expect, test } from "vitest";
import { differenceInterval, rateInterval } from "./statistics";

const ofFive = (passes: number[]) => passes.map((passed) => ({ passed, judged: 5 }));
const near = (value: number, low: number, high: number) => ({
  value: expect.closeTo(value, 4),
  low: expect.closeTo(low, 3.9),
  high: expect.closeTo(high, 3.9),
});

test("the reference vectors", () => {
  const [a, b] = [ofFive([0, 1, 0, 2, 0, 1, 0, 3]), ofFive([5, 4, 3, 5, 2, 5, 4, 5])];
  expect(rateInterval(a)).toEqual(near(0.175, 0.0586, 0.4195));
  expect(rateInterval(b)).toEqual(near(0.825, 0.5805, 0.9414));
  expect(differenceInterval(a, b)).toMatchObject(near(0.65, 0.3788, 0.7791));
  expect(rateInterval(ofFive(Array(10).fill(5)))).toEqual(near(1, 0.7225, 1));
  const none = ofFive(Array(10).fill(0));
  expect(differenceInterval(none, none)).toMatchObject(near(0, -0.2775, 0.2775));
});

test("a question with no judged reply is left out, of both sides of a difference", () => {
  const gap = [{ passed: 0, judged: 0 }];
  expect(rateInterval(gap)).toBeNull();
  expect(rateInterval([...gap, ...ofFive([1, 4])])).toEqual(rateInterval(ofFive([1, 4])));
  expect(differenceInterval([...gap, ...ofFive([1, 4])], ofFive([5, 2, 5]))).toEqual(
    differenceInterval(ofFive([1, 4]), ofFive([2, 5])),
  );
});

test("at 10 questions × 5 samples, each scenario's intervals cover the truth at least 92% of the time", () => {
  let state = 20261;
  const random = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return (state + 0.5) / 2 ** 32;
  };
  const normal = () => Math.sqrt(-2 * Math.log(random())) * Math.cos(2 * Math.PI * random());
  const logistic = (x) => 1 / (1 + Math.exp(-x));
  const draw = (p) => ({ passed: [1, 2, 3, 4, 5].filter(() => random() < p).length, judged: 5 });
  const RUNS = 2000;

  const coverages = [];
  // Each question has a difficulty, which both variants share.
  for (const spread of [0, 1, 2.5]) {
    for (const levels of [
      [0, 0],
      [-1.6, 1.6],
      [-0.5, 0.8],
      [-3, 0],
      [2, 3],
    ]) {
      const population = Array.from({ length: 20_000 }, () => normal() * spread);
      const [trueA, trueB] = levels.map(
        (level) => population.reduce((sum, d) => sum + logistic(level + d), 0) / population.length,
      );
      const hits = [0, 0, 0];
      for (let run = 0; run < RUNS; run++) {
        const difficulties = Array.from({ length: 10 }, () => normal() * spread);
        const [a, b] = levels.map((level) => difficulties.map((d) => draw(logistic(level + d))));
        [
          [rateInterval(a), trueA],
          [rateInterval(b), trueB],
          [differenceInterval(a, b), trueB - trueA],
        ].forEach(([{ low, high }, truth], at) => {
          if (low <= truth && truth <= high) hits[at]++;
        });
      }
      coverages.push(...hits.map((count) => count / RUNS));
    }
  }
  console.log(
    `Coverage: mean ${(coverages.reduce((a, b) => a + b) / coverages.length).toFixed(3)}, worst ${Math.min(...coverages)}`,
  );
  expect(Math.min(...coverages)).toBeGreaterThanOrEqual(0.92);
});
