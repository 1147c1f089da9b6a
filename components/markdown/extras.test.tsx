import fc from "fast-check";
import { renderToStaticMarkup } from "react-dom/server";
import { describe, expect, it, vi } from "vitest";
import { createBlockStream } from "./block-stream";
import { lexBlocks } from "./lex-blocks";
import { LIMITS } from "./limits";
import { Markdown } from "./markdown";
import { withoutUndecidedLine } from "./open-syntax";

vi.mock("./lex-blocks", { spy: true });

const html = (text: string, streaming = false) => renderToStaticMarkup(<Markdown text={text} streaming={streaming} />);
const visible = (text: string, streaming = false) => html(text, streaming).replace(/<[^>]*>/g, "");
/** The elements and their text, without attributes and plain boxes. */
const shape = (text: string) => html(text).replace(/<\/?(?:div|span)[^>]*>|(<\w+) [^>]*(>)/g, "$1$2");
const mentions = (text: string) => Array.from(html(text).matchAll(/doc-noteref[^>]*>(\d+)/g), ([, n]) => Number(n));
const notes = (text: string) =>
  Array.from(
    html(text).matchAll(/<li[^>]* value="(\d+)"[^>]*tabindex[^>]*><p>(.*?)<\/p>/g),
    ([, n, note]) => `${n} ${note}`,
  );

describe("details", () => {
  it.each([
    [
      "<details>\n<summary>S</summary>\n\n**a**\n\n</details>\nb",
      "<summary>S</summary><p><strong>a</strong></p></details><p>b</p>",
    ],
    [
      "So:\n<details><summary>S</summary>a</details>\nb",
      "<p>So:</p><details><summary>S</summary><p>a</p></details><p>b</p>",
    ],
    [
      "<details>\n  <summary><b>S</b> <code>x</code></summary>\n- a\n</details>",
      "<summary><strong>S</strong> <code>x</code></summary><ul><li><p>a</p></li></ul></details>",
    ],
    [
      "<DETAILS>\r\n<SUMMARY>\r\n\r\n### S\r\n\r\n</SUMMARY>\r\na\r\n</DETAILS>",
      "<summary>S</summary><p>a</p></details>",
    ],
    ["<details>\na", "<details><summary>Details</summary><p>a</p></details>"],
    ["<details>\n\n|a|\n|-|\n|b|\n</details>\nc", "</table></details><p>c</p>"],
    ["<details>\n\n```\n</details>\n```\n</details>", "<code>&lt;/details&gt;</code></pre></details>"],
    ["<details>\n<details>\na\n</details>\nb\n</details>", "<p>a</p></details><p>b</p></details>"],
    ["1. Q\n   <details><summary>S</summary>a</details>\n2. R", "<p>a</p></details></li><li><p>R</p>"],
    ["<details>\na</details>\n---", "<p>a</p></details><hr/>"],
  ])("folds %j", (text, expected) => expect(shape(text)).toContain(expected));

  it("takes `open`, and no other attribute", () => {
    const markup = html('<details onclick="x()" open>\n<summary style="color:red"><img src=x></summary>');
    expect(markup).toContain('<details class="markdown-details" open="">');
    expect(markup).not.toMatch(/onclick|color|<img/);
  });

  it.each(["<details> is a tag", "Use <details> here", "</details>", "<summary>a</summary>"])(
    "leaves %j as text",
    (text) => {
      expect(visible(text)).toBe(text.replaceAll("<", "&lt;").replaceAll(">", "&gt;"));
    },
  );

  it("shows the tags that lie too deep as text, and closes the others in step", () => {
    const depth = LIMITS.nesting + 2;
    const text = `${"<details>\n".repeat(depth)}a\n${"</details>\n".repeat(depth)}b`;
    expect(html(text).match(/<details/g)).toHaveLength(LIMITS.nesting);
    expect(visible(text).match(/&lt;/g)).toHaveLength(4);
    expect(shape(text)).toMatch(/<\/details><p>b<\/p>$/);
  });
});

describe("footnotes", () => {
  it.each([
    ["a[^z] b[^Y][^z]\n\n[^y]: Why\n[^z]: Zed\n\nEnd", [1, 2, 1], ["1 Zed", "2 Why"]],
    ["a[^3]![^7]\n[^7]: https\n[^3]: c\nd", [3, 7], ["3 c<br/>d", "7 https"]],
    ["- a[^1]\n[^1]: b", [1], ["1 b"]],
    ["> a[^1]\n[^1]: b", [1], ["1 b"]],
    ["|a|\n|-|\n|b[^1]|\n[^1]: c", [1], ["1 c"]],
    ["见[^注]。\n\n[^注]：**书**", [1], ["1 <strong>书</strong>"]],
    ["`[^a]` [^b] [^a-z]+\n\n[^a]: x\n[^b]: y\n[^b]: z", [1], ["1 y", "1 z", "2 x"]],
  ])("numbers and gathers those of %j", (text, numbers, listed) => {
    expect(mentions(text)).toEqual(numbers);
    expect(notes(text)).toEqual(listed);
  });

  it("keeps a note's indented blocks, and takes an address for its text", () => {
    const markup = shape("a[^1]\n\n[^1]: https://a.example\n\n    - b\n\nc");
    expect(markup).toContain("<p>c</p><ol><li><p><a>https://a.example</a></p><ul><li><p>b</p></li></ul>");
  });

  it("leaves a mention without a note as written", () => expect(visible("[^1] and [^abc]+")).toBe("[^1] and [^abc]+"));

  it("gives two texts different ids", () => {
    const one = <Markdown text={"a[^1]\n\n[^1]: b"} />;
    const markup = renderToStaticMarkup(
      <>
        {one}
        {one}
      </>,
    );
    const ids = Array.from(markup.matchAll(/ id="([^"]+)"/g), ([, id]) => id);
    expect(new Set(ids).size).toBe(2);
    for (const id of ids) expect(markup).toContain(`href="#${id}"`);
  });
});

describe("fences", () => {
  it.each([
    ["html", "<p>a</p>", true],
    ["SVG", "<svg/>", true],
    ["xml", '<?xml version="1.0"?>\n<svg/>', true],
    ["", "<!DOCTYPE html>", true],
    ["xml", "<note/>", false],
    ["jsx", "<svg/>", false],
  ])("offers a preview of %j with %j: %j", (language, code, isOffered) => {
    const markup = html(`\`\`\`${language}\n${code}\n\`\`\``);
    expect(markup.includes(">Preview<")).toBe(isOffered);
    expect(markup).not.toContain("<iframe");
  });

  it("refuses a diagram that is too long at once, but not while it grows", () => {
    const text = `\`\`\`mermaid\ngraph TD\n${"A-->B\n".repeat(LIMITS.diagramLength / 5)}`;
    expect(visible(text)).toContain("too large to draw");
    expect(visible(text, true)).not.toContain("too large to draw");
  });
});

describe("while streaming", () => {
  it.each([
    "Intro\n<details open>\n<summary><b>Title</b> here</summary>\n\nBody\n\n</details>\n\nEnd",
    "<details><summary>Title</summary>Body</details>\nEnd",
    "One[^1] and two![^name] end.\n\n[^1]: First\n[^name]: Second",
  ])("shows no mark, and takes nothing back, at any point of %j", (text) => {
    let before = "";
    for (let end = 0; end <= text.length; end++) {
      const shown = visible(text.slice(0, end), true).replace(/\s/g, "");
      expect(shown, text.slice(0, end)).not.toMatch(/&lt;|[[\]^*]|details/i);
      expect(shown.startsWith(before), text.slice(0, end)).toBe(true);
      before = shown;
    }
    expect(html(text, true)).toBe(html(text));
  });

  const LINES = [
    ...["", "", " ", "text", "a[^1]", "- a", "- b\n- c\n- d", "  more", "    deep", "> q", "---", "```", "$$"],
    ...["<details>", "<details open>", "  <details>", "<summary>", "</summary>", "<summary>s</summary>", "</details>"],
    ...[
      "x</details>",
      "<details><summary>s</summary>b</details>",
      "<details> is",
      "</details> y",
      "<details><summary>",
    ],
    ...["[^1]: n", "[^b]:", "  [^c]: m", "[^1]", "| a | b |\n|---|---|\n| 1 | 2 |\n| 3 | 4 |", "a | b", "|---|---|"],
  ];
  const texts = fc.array(fc.constantFrom(...LINES), { maxLength: 20, size: "max" }).map((lines) => lines.join("\n"));

  it("ends in the same blocks as text given whole", () => {
    const drawn = (blocks: unknown) => JSON.stringify(blocks, (key, value) => (key === "sourceLength" ? 0 : value));
    const property = fc.property(texts, fc.integer({ min: 1, max: 9 }), (text, step) => {
      const parse = createBlockStream();
      for (let end = 0; end < text.length; end += step) parse(withoutUndecidedLine(text.slice(0, end)));
      expect(drawn(parse(text))).toBe(drawn(createBlockStream()(text)));
    });
    fc.assert(property, { seed: 15, numRuns: 500 });
  });

  it("loses no word", () => {
    const property = fc.property(texts, (template) => {
      const words: string[] = [];
      const text = template.replace(
        /\b(?:text|more|deep|[smnqxy])\b/g,
        () => `w${words.push(`w${words.length + 1}q`)}q`,
      );
      const shown = visible(text);
      expect(words.filter((word) => !shown.includes(word))).toEqual([]);
    });
    fc.assert(property, { seed: 15, numRuns: 500 });
  });

  it("lexes only the tail of a long fold, and of many notes", () => {
    const text = `<details>\n<summary>S</summary>\n\n${"A sentence.\n\n".repeat(500)}</details>\n${"[^1]: A note.\n".repeat(500)}`;
    vi.mocked(lexBlocks).mockClear();
    const parse = createBlockStream();
    for (let end = 0; end < text.length; end += 20) parse(text.slice(0, end));
    expect(Math.max(...vi.mocked(lexBlocks).mock.calls.map(([source]) => source.length))).toBeLessThan(150);
  });
});
