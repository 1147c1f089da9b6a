import { expect, test } from "vitest";
import { joinPages } from "./pdf-pages";
import { pageText } from "./pdf-text";

const piece = (str: string, transform = [10, 0, 0, 10, 0, 0]) => ({ str, transform, width: 50, hasEOL: false });

test.each([
  ["⻓江⼤桥在⻄⾯，这是⽤⼾的⻋", "长江大桥在西面，这是用户的车"],
  ["這是⽤⼾", "這是用戶"],
  ["ﬁne waﬄe, 10² （甲）", "fine waffle, 10² （甲）"],
  ["通 知", "通知"],
  ["我们 今天 下午 开会 ， 请 准时", "我们今天下午开会，请准时"],
  ["第二章 总则", "第二章 总则"],
  ["한 국 어 문 장", "한 국 어 문 장"],
])("reads %s as %s", (drawn, read) => expect(pageText([piece(drawn)])).toBe(read));

test("a page on its side has the same lines", () => {
  const turned = (str: string, x: number, y: number) => piece(str, [0, 10, -10, 0, x, y]);
  expect(pageText([turned("Pears", 100, 0), turned("17", 100, 90), turned("Plums", 112, 0)])).toBe("Pears\t17\nPlums");
});

test("pages that gave nothing are listed by cause, and start within the text", () => {
  const { text, pageStarts, note } = joinPages("a.pdf", ["", "One", null, "\ue001\ue002\u0003", "Two", "", ""]);
  expect({ text, pageStarts }).toEqual({ text: "One\n\nTwo", pageStarts: [0, 0, 5, 5, 5, 8, 8] });
  expect(note?.[0]).toMatch(/pages 1, 6–7, which are scanned.*page 4, which is set in fonts.*page 3, which is damaged/);
  expect(() => joinPages("a.pdf", ["\ue001\ue002", ""])).toThrow("garbled");
});
