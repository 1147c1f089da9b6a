import { Lexer, type MarkedToken, type Token, type Tokens } from "marked";
import type { Definitions } from "@/components/markdown/lex-inline";
import { formattedLength, LIMITS } from "@/components/markdown/limits";
import { copyButton } from "./copy";
import { type Child, el, setChildren } from "./dom";
import { inline } from "./inline";

const plain = (text: string): HTMLElement => el("p", { class: "raw", dir: "auto" }, text);

function table({ header, rows }: Tokens.Table, links: Definitions): HTMLElement {
  const row = (tag: "th" | "td", cells: Tokens.TableCell[]) =>
    el("tr", {}, ...cells.map(({ text, align }) => el(tag, align ? { class: align } : {}, ...inline(text, links))));
  const body = el("tbody", {}, ...rows.map((cells) => row("td", cells)));
  return el("div", { class: "wide", tabindex: "0" }, el("table", {}, el("thead", {}, row("th", header)), body));
}

function block(given: Token, links: Definitions, depth: number): HTMLElement | undefined {
  const token = given as MarkedToken;
  const inside = (tokens: Token[]): Child[] => tokens.map((child) => block(child, links, depth + 1));
  if (depth > LIMITS.nesting) return plain(token.raw);
  switch (token.type) {
    case "space":
    case "def":
      return undefined;
    case "checkbox":
      return el("span", { class: "task" }, token.checked ? "☑" : "☐");
    case "hr":
      return el("hr");
    case "heading":
      return el(token.depth < 3 ? "h2" : "h3", { dir: "auto" }, ...inline(token.text, links));
    case "code": {
      const code = el("code", {}, token.text);
      const bar = el("div", {}, el("span", {}, token.lang?.split(/\s/)[0]), copyButton(code));
      return el("div", { class: "code" }, bar, el("pre", { tabindex: "0" }, code));
    }
    case "blockquote":
      return el("blockquote", {}, ...inside(token.tokens));
    case "list": {
      const items = token.items.map((item) => el("li", {}, ...inside(item.tokens)));
      return token.ordered ? el("ol", { start: String(token.start) }, ...items) : el("ul", {}, ...items);
    }
    case "table":
      return token.header.length > LIMITS.tableColumns ? plain(token.raw) : table(token, links);
    case "paragraph":
    case "text":
      return el("p", { dir: "auto" }, ...inline(token.text, links));
    default:
      return plain(token.raw.trimEnd());
  }
}

function lex(text: string): { tokens: Token[]; links: Definitions; rest: string } {
  const length = formattedLength(text);
  try {
    const lexer = new Lexer({ gfm: true });
    const tokens = lexer.blockTokens(text.slice(0, length), []);
    const links = Object.entries(lexer.tokens.links).map(([label, { href }]) => [label, href ?? ""] as const);
    return { tokens, links, rest: text.slice(length) };
  } catch {
    return { tokens: [], links: [], rest: text };
  }
}

/** Gives a function that shows a text in `element`. As the text grows, only the blocks that changed are drawn again. */
export function markdownIn(element: HTMLElement): (text: string) => void {
  let shown = "";
  let drawn: { key: string; node?: HTMLElement }[] = [];
  return (text) => {
    if (text === shown) return;
    shown = text;
    const { tokens, links, rest } = lex(text.replace(/\r\n?/g, "\n"));
    drawn = tokens.map((token, at) => {
      const [key, old] = [token.raw + links, drawn[at]];
      return old?.key === key ? old : { key, node: block(token, links, 0) };
    });
    setChildren(element, [...drawn.flatMap(({ node }) => node ?? []), ...(rest ? [plain(rest)] : [])]);
  };
}
