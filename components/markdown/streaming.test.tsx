import fc from "fast-check";
import { renderToStaticMarkup } from "react-dom/server";
import { describe, expect, it, vi } from "vitest";
import { createBlockStream } from "./block-stream";
import type { Block } from "./block-types";
import { Blocks } from "./blocks";
import { createHighlighter, registerGrammars } from "./highlight";
import { lexBlocks } from "./lex-blocks";
import { withoutUndecidedLine } from "./open-syntax";

vi.mock("./lex-blocks", { spy: true });

const LINES = [
  ...["", "", "", " ", "text", "**提示：**好", "# head", "#tag", "---", "===", "***", "    indented", "<div>"],
  ...["- a", "- b", "-", "  - c", "* d", "1. e", "2. f", "   more", "- [x] g", "> h", ">", "> - i", "\tj"],
  ...[
    "```",
    "```js",
    "```md",
    "  ```",
    "~~~",
    "$$",
    "\\[",
    "\\]",
    "$$x$$ y",
    "[a]: https://a.example",
    "- a\n- b\n- c",
  ],
  ...["| a | b |", "|---|:-:|", "a | b", "| a | b |\n|---|---|\n| 1 | 2 |\n| 3 | 4 |"],
];
const sizes = fc.array(fc.integer({ min: 1, max: 12 }), { minLength: 1 });
const html = (blocks: Block[]) => renderToStaticMarkup(<Blocks blocks={blocks} open={false} />);

function prefixes(text: string, steps: number[]) {
  const result: string[] = [];
  for (let end = 0; end < text.length; end += steps[result.length % steps.length] ?? 1) result.push(text.slice(0, end));
  return result;
}

describe("text fed in pieces", () => {
  it("ends in the same output as text given whole", () => {
    const lines = fc.array(fc.constantFrom(...LINES), { maxLength: 25, size: "max" });
    const property = fc.property(lines, fc.constantFrom("\n", "\r\n"), sizes, (parts, newline, steps) => {
      const text = parts.join(newline);
      const parse = createBlockStream();
      for (const prefix of prefixes(text, steps)) parse(withoutUndecidedLine(prefix));
      expect(html(parse(text))).toBe(html(createBlockStream()(text)));
    });
    fc.assert(property, { seed: 3, numRuns: 300 });
  });

  it("draws a long table in groups of rows with the same columns, also where a group starts with a short row", () => {
    const row = (n: number) =>
      n === 20 ? "| 20 |\n" : `| ${n} | ${n === 70 ? "one_long_name_near_the_end" : "x"} |\n`;
    const text = `| a | b |\n|---|---|\n${Array.from({ length: 90 }, (_, n) => row(n)).join("")}`;
    const parse = createBlockStream();
    for (const prefix of prefixes(text, [8])) html(parse(withoutUndecidedLine(prefix)));
    const markup = html(parse(text));
    expect(markup).toBe(html(createBlockStream()(text)));
    expect(markup.match(/<tr>/g)).toHaveLength(91);
    const widths = markup.split("<tbody>").map((group) => group.match(/width:[\d.]+em/g));
    expect(widths).toEqual(Array(6).fill(["width:6.3em", "width:18.3em"]));
  });

  it("starts afresh when the text is replaced", () => {
    const parse = createBlockStream();
    parse("one\n\ntwo\n\nthree\n");
    expect(html(parse("uno\n\ndos\n\ntres\n\ncuatro"))).toBe("<p>uno</p><p>dos</p><p>tres</p><p>cuatro</p>");
  });

  it("highlights as it would whole, also across a long comment", async () => {
    await registerGrammars();
    const code = `${"let a = 1;\n".repeat(12)}/*\n${"let b\n".repeat(40)}*/\n${"let c = `\n`;\n".repeat(20)}`;
    const highlight = createHighlighter("js");
    for (const prefix of prefixes(code, [7])) highlight?.(prefix);
    const streamed = renderToStaticMarkup(highlight?.(code));
    expect(streamed).toBe(renderToStaticMarkup(createHighlighter("js")?.(code)));
    expect(streamed.match(/hljs-keyword/g)).toHaveLength(32);
    expect(streamed.replace(/<[^>]*>/g, "")).toBe(code);
  });
});

describe("render cost", () => {
  it.each([
    ["prose", "A sentence with **weight** in it.\n\n".repeat(600)],
    ["one list", `Steps:\n${"- An item with `code` in it\n".repeat(750)}`],
    ["one table", `| a | b |\n|---|---|\n${"| a first cell | a second |\n".repeat(750)}`],
  ])("lexes only the tail of 20,000 characters of %s", (_name, text) => {
    vi.mocked(lexBlocks).mockClear();
    const parse = createBlockStream();
    for (const prefix of prefixes(text, [20])) parse(prefix);
    expect(Math.max(...vi.mocked(lexBlocks).mock.calls.map(([source]) => source.length))).toBeLessThan(150);
  });

  it("keeps finished blocks and items as the same objects, which React skips", () => {
    const parse = createBlockStream();
    const firstItem = (block?: Block) => (block?.kind === "list" ? block.items[0] : expect.unreachable());
    const before = parse("Intro\n\n- a\n- b\n- c");
    const after = parse("Intro\n\n- a\n- b\n- c\n- d");
    expect(after[0]).toBe(before[0]);
    expect(firstItem(after[1])).toBe(firstItem(before[1]));
  });
});
