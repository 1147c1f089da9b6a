import { renderToStaticMarkup } from "react-dom/server";
import { beforeAll, describe, expect, it } from "vitest";
import { highlighter } from "./code-block";
import { typesetter } from "./formula-view";
import { LIMITS } from "./limits";
import { Markdown } from "./markdown";

const html = (text: string, streaming = false) => renderToStaticMarkup(<Markdown text={text} streaming={streaming} />);
const visible = (text: string, streaming = false) => html(text, streaming).replace(/<[^>]*>/g, "");
const formulas = (text: string) => Array.from(html(text).matchAll(/x-tex">([^<]*)/g), (match) => match[1]?.trim());
const links = (text: string) => Array.from(html(text).matchAll(/<a href="([^"]*)/g), (match) => match[1]);

beforeAll(() => Promise.all([typesetter.load(), highlighter.load()]));

describe("formatting", () => {
  it.each([
    ["**提示：**先保存", "<p><strong>提示：</strong>先保存</p>"],
    ["这是**“重点”**内容", "这是<strong>“重点”</strong>内容"],
    ["one\ntwo", "<p>one<br/>two</p>"],
    ["~~old~~ 3~5天，7~9天", "<del>old</del> 3~5天，7~9天"],
    ["&lt;a&gt; &#22909; `&lt;`", "&lt;a&gt; 好 <code>&amp;lt;</code>"],
    ["3. a\n   - b", '<ol start="3"><li><p>a</p><ul><li><p>b</p></li></ul></li></ol>'],
    ["- [x] a\n\n- [ ] b", 'aria-label="Done" checked=""/><p>a</p>'],
    ["> a", "<blockquote><p>a</p></blockquote>"],
    ["#### a", '<h2 data-depth="4">a</h2>'],
    ["|a|\n|-:|\n|b<br>c|", '<td data-align="right">b<br/>c</td>'],
    ["|a|\n|-|", 'aria-label="Table" tabindex="0"><table>'],
    ["```JS\nconst a\n```", '<span class="hljs-keyword">const</span>'],
    ["```unheard-of\n<a>\n```", "<code>&lt;a&gt;</code>"],
    ["[1]: Smith", "<p>[1]: Smith</p>"],
    ["The volume is 2*3*4 = 24.", "<p>The volume is 2*3*4 = 24.</p>"],
    ["**2*3*4** and *f*(x), **bold**er", "<strong>2*3*4</strong> and <em>f</em>(x), <strong>bold</strong>er"],
    ["3. c\n2. b\n1. a", '<li value="1"><p>a</p>'],
    ["1. a\n1. b", "<li><p>b</p>"],
    ["```js title=a.js\nlet a\n```", "<span>js title=a.js</span>"],
    ["أنا أستخدم Python كل يوم.", '<p dir="rtl">'],
    ["- Python هي لغة برمجة", '<ul dir="rtl">'],
    ["The word سلام means peace.", "<p>"],
  ])("draws %j", (text, expected) => expect(html(text)).toContain(expected));

  it.each([
    ["| `a || b` | or |", ["a || b", "or"]],
    ["| $|x|$ | \\(P(A|B)\\) |", ["|x|", "P(A|B)"]],
    ["| `a \\| b` | c |", ["a | b", "c"]],
    ["|$5|8$|", ["$5", "8$"]],
    ["| ` | ` |", ["`", "`"]],
    ["| a | b | c |", ["a", "b | c"]],
  ])("finds the two cells of %j", (row, expected) => {
    const cells = Array.from(
      html(`| x | y |\n|---|---|\n${row}`).matchAll(/<td>(.*?)<\/td>/gs),
      ([, cell = ""]) => cell,
    );
    expect(cells.map((cell) => /x-tex">([^<]*)/.exec(cell)?.[1] ?? cell.replace(/<[^>]*>/g, ""))).toEqual(expected);
  });

  it.each(["```", "````"])("keeps a python fence inside a markdown fence of %s", (fence) => {
    const inner = "# Use\n```python\nrun()\n```\nThat is all.";
    const text = `${fence}markdown\n${inner}\n${fence}\nAfter`;
    expect(visible(text)).toBe(`markdown${inner}After`);
    expect(html(text)).toContain("<p>After</p>");
  });

  it("ends a bare address at Chinese punctuation", () => {
    expect(links("见https://a.example/x，或（http://www.b.example）。")).toEqual([
      "https://a.example/x",
      "http://www.b.example",
    ]);
  });

  it("follows a link defined further down", () => {
    expect(links("See [it][The Doc].\n\n[the doc]: https://a.example")).toEqual([
      "https://a.example",
      "https://a.example",
    ]);
  });
});

describe("math", () => {
  it.each([
    ["\\(a^2\\), \\[b^2\\], $$c$$", ["a^2", "b^2", "c"]],
    ["`\\(a^2\\)` `$$c$$`\n```\n\\[b^2\\]\n$$\nc\n$$\n```", []],
    ["$5 or $8, and $x^2$", ["x^2"]],
    ["价格$5，或$8，面积$x^2$。", ["x^2"]],
    ["$5-$8, $HOME/$USER, \\$a\\$", []],
    ["5$ or 8$, \\[1\\]", []],
    ["So:\n$$\na\n=\nb\n- c\n$$\nDone", ["a\n=\nb\n- c"]],
    ["1. So:\n   \\[\n   a\n   + b\n   \\]", ["a\n+ b"]],
    ["\\[a\\\\[2pt]b\\]", ["a\\\\[2pt]b"]],
    ["*see $a*b$ here*", ["a*b"]],
    ["It costs 5$/month or 50$/year.", []],
    ["Cheap ($), dear ($$), dearest ($$$)", []],
    ["90$^\\circ$ in $O(n log n)$, $(0, 1]$", ["^\\circ", "O(n log n)", "(0, 1]"]],
    ["\\(20% + 5\\%\\)", ["20\\% + 5\\%"]],
  ])("finds the formulas of %j", (text, expected) => expect(formulas(text)).toEqual(expected));

  it.each(["$\\frac{1$", "$$\na", "$\\def\\a#1{\\a{#1#1}}\\a{x}$"])("shows %j as its source", (text) => {
    expect(visible(text)).toBe(text);
  });
});

describe("text stays text", () => {
  it.each([
    "<script>alert(1)</script>",
    "a <img src=x onerror=alert(1)> <br>",
    "[a](javascript:alert(1)) [b](JaVa&#115;cript:x) <javascript:x> [c](data:text/html,x) [d](/api/x) [e](//a.example)",
    "$\\href{javascript:x}{a}$ $\\includegraphics{https://a.example/a.png}$ $\\text{<img src=x>}$",
  ])("makes no live element of %j", (text) => expect(html(text)).not.toMatch(/<(script|img|a|br)\b/));

  it("shows HTML as written", () => expect(visible("<div>\n<b>a</b>")).toBe("&lt;div&gt;&lt;b&gt;a&lt;/b&gt;"));

  it("links to an image without fetching it", () => {
    const text = "![cat](https://a.example/cat.png)";
    expect(links(text)).toEqual(["https://a.example/cat.png"]);
    expect(html(text)).not.toMatch(/<img|<link/);
  });
});

describe("open syntax while streaming", () => {
  it.each([
    "Some **bold** and *slanted* and ***both*** and ~~gone~~ words",
    "**提示：**先保存，再**运行 `npm` 命令**。",
    "**bold with *more* inside** and __this__",
    "Read [the **guide**](https://a.example/guide) now",
    "Intro\n\n| a | b |\n|---|---|\n| **c** | `d` |\n",
    "Intro\n- **a**\n- [x] b\n\n## c\n```\nd\n```\n",
  ])("shows no mark at any point of %j", (text) => {
    for (let end = 0; end <= text.length; end++) {
      expect(visible(text.slice(0, end), true), text.slice(0, end)).not.toMatch(/[*_~`[\]|#-]|https/);
    }
  });

  it("formats early, holds a half formula back, and leaves ordinary signs alone", () => {
    expect(html("**bol", true)).toContain("<strong>bol</strong>");
    expect(visible("So \\(\\frac{a", true)).toBe("So");
    expect(visible("2 * 3, a_b, c[0], $5 or", true)).toBe("2 * 3, a_b, c[0], $5 or");
    expect(visible("**bol")).toBe("**bol");
  });
});

describe("limits", () => {
  it("formats a long paragraph line by line", () => {
    expect(html("这是**一段**话\n".repeat(400)).match(/<strong>/g)).toHaveLength(400);
  });

  it.each([
    ["quotes", ">".repeat(5000)],
    ["lists", "- ".repeat(4000)],
    ["stars in all", `${"*a* ".repeat(100)}\n\n`.repeat(60)],
    ["spaces", `a${" ".repeat(9000)}`],
    ["brackets", "[".repeat(5000)],
    ["stars", "*a ".repeat(3000)],
    ["one line", "a".repeat(1_000_000)],
    ["lines", "a\n\n".repeat(LIMITS.lines)],
  ])("shows too many %s as plain text, to the end", (_name, text) => {
    for (const streaming of [true, false]) {
      const shown = visible(`${text}END`, streaming);
      expect(shown.includes("shown as plain text")).toBe(true);
      expect(shown.slice(-3)).toBe("END");
    }
  });
});
