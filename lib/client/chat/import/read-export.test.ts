import { strToU8, Zip, ZipDeflate, zipSync } from "fflate";
import iconv from "iconv-lite";
import { describe, expect, test } from "vitest";
import { countInto } from "@/lib/chat/import/types";
import { jsonLines, nextChatBackup, plainChatGptChat, TAVERN_ROWS } from "@/lib/testing/chat-exports";
import { textKey } from "@/lib/text/ids";
import { readExport } from "./read-export";

async function read(content, name = "export") {
  const batches = [];
  for await (const batch of readExport(content instanceof File ? content : new File([content], name), "en"))
    batches.push(batch);
  const leftOut = {};
  for (const batch of batches)
    for (const [kind, count] of Object.entries(batch.leftOut)) countInto(leftOut)(kind, count);
  const chats = batches.flatMap((batch) => batch.chats);
  return { batches, chats, titles: chats.map(({ chat }) => chat.title), leftOut, fault: batches.at(-1).fault };
}

const json = (...ids: string[]): string => JSON.stringify(ids.map((id) => plainChatGptChat(id)));
const zip = (files: Record<string, string | Uint8Array>, level = 6): Buffer => {
  const bytes = Object.entries(files).map(([name, file]) => [name, typeof file === "string" ? strToU8(file) : file]);
  return Buffer.from(zipSync(Object.fromEntries(bytes), { level }));
};
const MANY = json(...Array.from({ length: 2000 }, (_, at) => textKey(`${at}`)));

/** With each entry's sizes after its data, as a server that streams writes them. */
function streamedZip(files: Record<string, string>): Buffer {
  const chunks = [];
  const writer = new Zip((_, chunk) => chunks.push(chunk));
  for (const [name, text] of Object.entries(files)) {
    const entry = new ZipDeflate(name);
    writer.add(entry);
    entry.push(strToU8(text), true);
  }
  writer.end();
  return Buffer.concat(chunks);
}

/** Rewrites a ZIP of one entry as ZIP64, as if that entry lay `gap` bytes further in. */
function asZip64(plain: Buffer, gap: number): Buffer {
  const wide = (...values: number[]) => Buffer.from(new BigUint64Array(values.map(BigInt)).buffer);
  const start = plain.readUInt32LE(plain.length - 6);
  const listed = Buffer.from(plain.subarray(start, -22));
  const extra = Buffer.concat([
    Buffer.from([1, 0, 24, 0]),
    wide(listed.readUInt32LE(24), listed.readUInt32LE(20), gap),
  ]);
  listed.fill(0xff, 20, 28).fill(0xff, 42, 46).writeUInt16LE(extra.length, 30);
  const length = listed.length + extra.length;
  const end64 = Buffer.concat([Buffer.from("PK\x06\x06"), Buffer.alloc(36), wide(length, gap + start)]);
  const locator = Buffer.concat([Buffer.from("PK\x06\x07\0\0\0\0"), wide(gap + start + length), Buffer.alloc(4)]);
  const end = Buffer.from(plain.subarray(-22)).fill(0xff, 8, 20);
  return Buffer.concat([plain.subarray(0, start), listed, extra, end64, locator, end]);
}

describe("JSON", () => {
  test("comes in small batches, with a share that only grows", async () => {
    const { batches, chats, fault } = await read(MANY);
    expect([chats.length, fault]).toEqual([2000, undefined]);
    expect(Math.max(...batches.map((batch) => batch.chats.length))).toBe(25);
    const shares = batches.map(({ share }) => share);
    expect(shares[0]).toBeLessThan(0.02);
    expect(shares).toEqual(shares.toSorted((a, b) => a - b));
  });

  test("one bad chat costs no other", async () => {
    const [a, b] = [json("a"), json("b")].map((list) => list.slice(1, -1));
    const { titles, leftOut, fault } = await read(`[{"mapping":7},${a},{"title":oops},{"mapping":{}},${b}]`);
    expect([titles, leftOut, fault]).toEqual([["Chat a", "Chat b"], { damagedChats: 2, emptyChats: 1 }, undefined]);
  });

  test("a file that is cut off keeps what came before", async () => {
    expect(await read(json("a", "b").slice(0, -20))).toMatchObject({ titles: ["Chat a"], fault: "cut" });
    const lines = jsonLines(TAVERN_ROWS).replace('"Where to?"', '"Where').slice(0, -9);
    const { chats, leftOut, fault } = await read(lines);
    expect([chats[0].messages.at(-1).content, leftOut, fault]).toEqual([
      "The far bank.",
      { damagedMessages: 1 },
      "cut",
    ]);
  });

  test.each(["utf8", "utf16le", "utf16be", "gb18030"])("reads %s, with or without a BOM", async (encoding) => {
    // Past the first piece, and with a character whose second byte in GB18030 is a backslash.
    const texts = ["x ".repeat(140_000), "我们明天去哪里吃饭？昞".repeat(30_000)];
    for (const addBOM of [true, false]) {
      const file = JSON.stringify(plainChatGptChat("a", texts), null, 2).replaceAll("\n", "\r\n");
      const { chats } = await read(iconv.encode(file, encoding, { addBOM }));
      expect(chats[0].messages.map(({ content }) => textKey(content))).toEqual(texts.map(textKey));
    }
  });

  test("takes no key from a backup, and says so", async () => {
    const { batches, titles, leftOut } = await read(JSON.stringify(nextChatBackup("sk-secret")));
    expect([titles, leftOut]).toEqual([["Moths"], { settings: 1 }]);
    expect(JSON.stringify(batches)).not.toContain("sk-secret");
  });

  test.each(['{"format":"soulscope-chats","chats":[]}', '{"chats":[],"format":"soulscope-chats"}'])(
    "hands over %s",
    async (text) => {
      for (const file of [text, zip({ "chats.json": text })]) {
        const { batches, fault } = await read(file);
        expect([await batches.find(({ archive }) => archive).archive.text(), fault]).toEqual([text, undefined]);
      }
    },
  );

  test.each([
    ["{}", "unknown"],
    ["%PDF-1.7", "unknown"],
    ['[{"id":1},{"id":2}]', "unknown"],
    ["[".repeat(100_000) + "]".repeat(100_000), "unknown"],
    ["", "blank"],
    ["[]", "blank"],
    ['[{"title":', "cut"],
    ['{"data_files":[]}', "index"],
  ])("refuses file %#", async (text, fault) => {
    const result = await read(text);
    expect([result.chats, result.leftOut, result.fault]).toEqual([[], {}, fault]);
  });
});

describe("ZIP", () => {
  const files = {
    "user.json": "{}",
    "export/conversations-001.json": json("b"),
    "export/Conversations-000.JSON": json("a"),
    "shared_conversations.json": json("shared"),
    "__MACOSX/export/conversations-000.json": "junk",
  };

  test.each([
    ["deflated", zip(files)],
    ["stored", zip(files, 0)],
    ["streamed", streamedZip(files)],
    ["nested", zip({ "Activity/Conversations_1-chatgpt-0001.zip": zip(files) })],
  ])("reads the numbered files of a %s one", async (_, bytes) => {
    const { titles, leftOut, fault } = await read(bytes);
    expect([titles, leftOut, fault]).toEqual([["Chat a", "Chat b"], { otherFiles: 2 }, undefined]);
  });

  test("reads next to nothing of 5 GB in ZIP64", async () => {
    const gap = 5e9;
    const tail = asZip64(zip({ "conversations.json": json("a") }), gap);
    let bytesRead = 0;
    const slice = (start: number, end: number): Blob => {
      bytesRead += end - start;
      const zeros = Buffer.alloc(Math.max(0, Math.min(end, gap) - start));
      return new Blob(start === 0 ? ["PK\x03\x04"] : [zeros, tail.subarray(Math.max(0, start - gap), end - gap)]);
    };
    const file = Object.defineProperties(new File([], "big.zip"), {
      size: { value: gap + tail.length },
      slice: { value: slice },
    });
    expect(await read(file)).toMatchObject({ titles: ["Chat a"], fault: undefined });
    expect(bytesRead).toBeLessThan(100_000);
  });

  test("a download that broke off keeps the chats that arrived", async () => {
    const whole = streamedZip({ "chat.html": "<p>", "conversations.json": MANY, "user.json": "{}" });
    const { chats, fault } = await read(whole.subarray(0, whole.length / 2));
    expect(fault).toBe("cut");
    expect(chats.length).toBeGreaterThan(800);
    expect(await read(whole.subarray(0, -30))).toMatchObject({ chats: { length: 2000 }, fault: "cut" });
    expect((await read(whole.subarray(0, 45))).fault).toBe("zipBroken");
  });

  test("of SillyTavern's backup, reads only the chats", async () => {
    const lines = jsonLines(TAVERN_ROWS);
    const backup = { "secrets.json": '{"key":"sk"}', "backups/old.jsonl": lines, "chats/Ines/Ferry.jsonl": lines };
    expect(await read(zip(backup))).toMatchObject({ titles: ["Ferry"], leftOut: { settings: 1, otherFiles: 2 } });
  });

  test("names why it cannot be read", async () => {
    const changed = (field: number, value: number[]): Buffer => {
      const bytes = zip({ "conversations.json": json("a") });
      bytes.set(value, bytes.indexOf("PK\x01\x02") + field);
      return bytes;
    };
    const huge = asZip64(zip({ "conversations.json": "[]" }), 0);
    huge.writeBigUInt64LE(5_000_000_000n, huge.indexOf("PK\x06\x06") - 24);
    const zips = [changed(8, [1]), changed(10, [14]), huge, zip({ "a.png": "", "user.json": "{}" }), zip({})];
    const faults = await Promise.all(zips.map(async (bytes) => (await read(bytes)).fault));
    expect(faults).toEqual(["zipLocked", "zipMethod", "zipTooLarge", "zipWithoutChats", "zipWithoutChats"]);
  });
});
