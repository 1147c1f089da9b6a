import { expect, test } from "vitest";
import { SAVED_AS } from "@/lib/testing/encodings";
import { decodeText } from "./decode";

test.each(Object.entries(SAVED_AS))("%s gives the same text", (_name, save) => {
  const text = "# 角色\n你的名字叫 Alex，“直说”。\nBe terse.\n";
  expect(decodeText(save(text))).toBe(text);
});

test("Windows-1252 is not mistaken for Chinese", () => {
  expect(decodeText(Buffer.from("Don\x92t use clich\xe9s", "latin1"))).toBe("Don’t use clichés");
});

test("a binary file is not text", () => {
  expect(decodeText(Uint8Array.of(0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a, 0, 0, 0, 13, 1))).toBeNull();
});
