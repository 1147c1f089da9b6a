import { expect, test } from "vitest";
import { timeLeft } from "./time-left";

function download(total: number, received = 0) {
  let now = 0;
  const estimate = timeLeft(() => now);
  let left = estimate(received, total);
  return (seconds: number, bytesASecond: number) => {
    for (let step = 0; step < seconds * 10; step++) {
      now += 100;
      received += bytesASecond / 10;
      left = estimate(received, total);
    }
    return left;
  };
}

test("says nothing at first, then follows the recent speed", () => {
  const after = download(10_000);
  expect([after(1, 100), after(9, 100), after(20, 10)]).toEqual([undefined, 90, 880]);
});

test("does not count what an earlier attempt fetched, and says nothing of a stalled or unsized download", () => {
  expect(download(10_000, 9000)(2, 100)).toBe(8);
  expect(download(10_000)(5, 0)).toBeUndefined();
  expect(download(0)(5, 100)).toBeUndefined();
});
