import type { MarkedToken, Token } from "marked";
import { decodeEntities } from "@/components/markdown/entities";
import { type Definitions, lexInline } from "@/components/markdown/lex-inline";
import { hasTooManyMarks } from "@/components/markdown/limits";
import { type Child, el } from "./dom";

function link(href: string, raw: string, label: Child[]): Child {
  if (!/^(?:https?:\/\/|mailto:)/i.test(href)) return raw;
  return el("a", { href, title: href, target: "_blank", rel: "noopener noreferrer nofollow" }, ...label);
}

function draw(given: Token): Child {
  const token = given as MarkedToken;
  switch (token.type) {
    case "strong":
    case "em":
    case "del":
      return el(token.type, {}, ...token.tokens.map(draw));
    case "codespan":
      return el("code", {}, token.text);
    case "link":
      return link(token.href, token.raw, token.tokens.map(draw));
    // Fetching a picture would tell its host who is reading, and whatever the model put in its address.
    case "image":
      return link(token.href, token.raw, [token.text || token.href]);
    // The lexer passes no tag but <br>.
    case "html":
    case "br":
      return el("br");
    case "escape":
      return token.text;
    case "text":
      return decodeEntities(token.text);
    default:
      return token.raw;
  }
}

export const inline = (text: string, definitions: Definitions): Child[] =>
  hasTooManyMarks(text) ? [el("span", { class: "raw" }, text)] : lexInline(text, definitions).map(draw);
