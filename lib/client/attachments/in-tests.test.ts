import { expect, test } from "vitest";
import { questionForTest } from "./in-tests";

test("a test keeps its question's files without the turn's notes, and refuses a picture", () => {
  const sections = [
    { id: "file:1", message: 0, start: 0, end: 4 },
    { id: "reminder", message: 0, start: 10, end: 16 },
  ];
  const messages = [{ role: "user", content: "FILE\n\nWhy?\n\nNote" }];
  expect(questionForTest("Why?", { messages, sections })).toBe("FILE\n\nWhy?");
  expect(() =>
    questionForTest("Why?", { messages: [{ ...messages[0], images: [{ url: "" }] }], sections: [] }),
  ).toThrow("no pictures");
});
