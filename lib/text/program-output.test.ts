import { once } from "node:events";
import { Readable } from "node:stream";
import { expect, test } from "vitest";
import { codePageIn, readProgramOutput } from "./program-output";

async function read(bytes: Buffer, codePage: string | null, chunkSize = 1): Promise<string> {
  const starts = Array.from({ length: Math.ceil(bytes.length / chunkSize) }, (_, index) => index * chunkSize);
  const pipe = Readable.from(
    starts.map((start) => bytes.subarray(start, start + chunkSize)),
    { objectMode: false },
  );
  const parts: string[] = [];
  readProgramOutput(pipe, (text) => parts.push(text), codePage);
  await once(pipe, "close");
  return parts.join("");
}

test.each([
  ["cp936", "d5d2b2bbb5bdcec4bcfe", "找不到文件"],
  ["cp936", "c4bfc2bc", "目录"],
  ["cp932", "837483408343838b", "ファイル"],
  ["cp850", "477294e165", "Größe"],
  ["cp866", "94a0a9ab", "Файл"],
])("reads %s among lines of UTF-8, however the bytes arrive", async (codePage, hex, text) => {
  const utf8 = "\r\n你好 🙂\nação, 25°C, привет\n";
  const oem = Buffer.from(hex, "hex");
  const bytes = Buffer.concat([oem, Buffer.from(utf8), oem]);
  for (const size of [1, 1000]) expect(await read(bytes, codePage, size)).toBe(text + utf8 + text);
});

test.each(["cp936", null])("a very long line of UTF-8 comes through whole under %s", async (codePage) => {
  const text = "长".repeat(50_000);
  expect((await read(Buffer.from(text), codePage, 10_000)) === text).toBe(true);
});

test.each([
  ["Active code page: 437\r\n", "cp437"],
  ["Aktive Codepage: 850.\r\n", "cp850"],
  ["»î¶¯´úÂëÒ³: 936\r\n", "cp936"],
  ["Active code page: 65001\r\n", null],
  ["", null],
])("finds the code page in %j", (answer, codePage) => expect(codePageIn(answer)).toBe(codePage));
