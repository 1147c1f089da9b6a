import fc from "fast-check";
import { renderToStaticMarkup } from "react-dom/server";
import { expect, it } from "vitest";
import { Markdown } from "./markdown";

// The typesetter is not loaded here, so a formula shows as its source, in an element of its own.

const html = (text: string) => renderToStaticMarkup(<Markdown text={text} />);
const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', "#x27": "'" };
const decoded = (markup: string) => markup.replace(/&(#?\w+);/g, (whole, name) => ENTITIES[name] ?? whole);
const visible = (text: string) => decoded(html(text).replace(/<[^>]*>/g, ""));

/** What a reader can get at: the text, and a link's tooltip. */
const readable = (text: string) => html(text).replace(/<(?:[^>]*title="([^"]*)")?[^>]*>/g, "$1 ");

/** Each % becomes a word that occurs nowhere else. */
const PIECES = [
  ...[
    "%",
    "%",
    " % ",
    " ",
    "\n",
    "\n",
    "\n\n",
    "  ",
    "    ",
    "\t",
    "\\",
    "&",
    ":",
    "(",
    ")",
    "[",
    "]",
    "!",
    '"',
    "<",
    ">",
  ],
  ...["*", "**", "_", "__", "~~", "`", "``", "$", "$$", "\\(", "\\)", "\\[", "\\]", "|", " | ", "\\|"],
  ...["\n# ", "\n> ", "\n- ", "\n1. ", "\n- [x] ", "\n---\n", "\n===\n", "\n$$\n", "\n```", "\n```\n", "\n~~~"],
  ...["\n```markdown\n", "\n```% %\n", "\n```%:%\n", "\n| % | % |\n|---|---|\n", "\n| % | % | % |", "| `% || %` |"],
  ...["[%](%)", "![%](%)", '[%](https://%.example "%")', "![% *%*](https://%.example)", "<https://%.example>"],
  ...["\n[%]: https://%.example\n", '\n[%]: https://%.example "%"\n', "\n[%]: %\n", "<% %=%>", "<!-- % -->", "[^%]"],
];

it("loses no word, whatever marks surround it", () => {
  const pieces = fc.array(fc.constantFrom(...PIECES), { maxLength: 30, size: "max" });
  const property = fc.property(pieces, (parts) => {
    const words: string[] = [];
    const text = parts.join("").replaceAll("%", () => `w${words.push(`w${words.length + 1}q`)}q`);
    const shown = readable(text);
    expect(words.filter((word) => !shown.includes(word))).toEqual([]);
  });
  fc.assert(property, { seed: 12, numRuns: 1500 });
});

/** Signs as people use them, with no Markdown meant. */
const PROSE = [
  ...[
    "and",
    "or so,",
    "好",
    "أنا",
    "2*3*4",
    "a*b",
    "(a+b)*(c+d)",
    "x**2",
    "3米*4米",
    "5 * 6",
    "*.js",
    "src/*.ts",
    "(*)",
    ">_<",
    "snake_case_name",
  ],
  ...[
    "__init__.py",
    "$5",
    "$8.50,",
    "5$/month",
    "50$",
    "US$7",
    "($)",
    "($$)",
    "($$$)",
    "$HOME",
    "3~5",
    "a|b",
    "a || b",
  ],
  ...["a[i](x)", "m[0][1]", "[sic]", "<T>", "a<b", "b>c", "R&D", "C#", "#1", "20%", "C:\\Users\\me", "^_^", "->", ":)"],
];

it("shows every character of prose that is full of signs", () => {
  const property = fc.property(fc.array(fc.constantFrom(...PROSE), { maxLength: 12, size: "max" }), (words) => {
    const text = `So ${words.join(" then ")} it is.`;
    expect(visible(text)).toBe(text);
    expect(html(text)).not.toContain("markdown-tex");
  });
  fc.assert(property, { seed: 12, numRuns: 1500 });
});
