import { expect, test } from "vitest";
import { timeOf } from "./dates";

const local = (day: number, hour: number, second = 3) => new Date(2024, 5, day, hour, 7, second).getTime();

test.each([
  [1_700_000_000.2506, 1_700_000_000_251],
  [1_700_000_000_250, 1_700_000_000_250],
  [1.7e18, 1_700_000_000_000],
  ["1700000000250", 1_700_000_000_250],
  ["2024-06-05T15:07:03.123456Z", Date.UTC(2024, 5, 5, 15, 7, 3, 123)],
  ["June 5, 2024 3:07pm", local(5, 15, 0)],
  ["June 5, 2024 12:07am", local(5, 0, 0)],
  ["2024-6-5 @15h 07m 03s 120ms", local(5, 15) + 120],
  ["2024-06-05@15h07m03s", local(5, 15)],
  ["6/5/2024, 3:07:03\u202fPM", local(5, 15)],
  ["05/06/2024, 15:07:03", local(5, 15)],
  ["05/06/2024, 3:07:03 pm", local(5, 15)],
  ["6/25/2024, 15:07:03", local(25, 15)],
  ["5.6.2024, 15:07:03", local(5, 15)],
  ["2024/6/5 下午3:07:03", local(5, 15)],
  ["2024. 6. 5. 오전 12:07:03", local(5, 0)],
])("reads %s", (value, time) => expect(timeOf(value)).toBe(time));

test.each([null, "", "unused", 0, -5, Infinity, 9e13, "99/99/2024", {}])("takes %s for no date", (value) =>
  expect(timeOf(value)).toBeUndefined(),
);
