import iconv from "iconv-lite";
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

test.each([
  ["big5", "# 角色\n你是一位耐心的老師，請用繁體中文回答學生的問題。\n"],
  ["big5", "你是一隻貓。"],
  ["gbk", "# 角色\n你是一位耐心的老師，請用繁體中文回答學生的問題。\n"],
  ["gbk", "你是一位耐心的老师，请用简体中文回答。"],
  ["gbk", "你好"],
  ["shift_jis", "# 役割\nあなたは親切な先生です。日本語で答えてください。\n"],
  ["euc-jp", "# 役割\nあなたは親切な先生です。日本語で答えてください。\n"],
  ["euc-kr", "당신은 친절한 선생님입니다. 한국어로 대답하세요.\n"],
  ["windows-1252", "Réponds en français, s’il te plaît — “très” brièvement.\n"],
])("%s is read: %s", (encoding, text) => {
  expect(decodeText(iconv.encode(text, encoding))).toBe(text);
});

test("an encoding that we do not know is refused, not garbled", () => {
  const russian = "Ты терпеливый учитель. Отвечай коротко и всегда на русском языке.\n";
  expect(decodeText(iconv.encode(russian, "windows-1251"))).toBeNull();
});

test.each([
  ["utf8", "Be terse.\nYou are Alex.\n"],
  ["utf8", "你的名字叫 Alex。\n"],
  ["gbk", "# 角色\n你的名字叫 Alex。\n直说。\n"],
])("one NUL anywhere in %s text changes nothing: %j", (encoding, text) => {
  for (const whole of [text, `${text}!`]) {
    for (let at = 0; at <= whole.length; at++)
      expect(decodeText(iconv.encode(`${whole.slice(0, at)}\0${whole.slice(at)}`, encoding))).toBe(whole);
  }
});

test.each(["Be terse.\n", "你的名字叫小明。\n回答要简短。\n", "Ты учитель.\n"])("UTF-16 needs no BOM: %j", (text) => {
  expect(decodeText(Buffer.from(text, "utf16le"))).toBe(text);
  expect(decodeText(Buffer.from(text, "utf16le").swap16())).toBe(text);
});
