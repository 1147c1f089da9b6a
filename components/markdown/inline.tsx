import { ImageIcon } from "lucide-react";
import type { Tokens } from "marked";
import { createContext, memo, type ReactNode, use } from "react";
import { useText } from "@/lib/client/locale";
import { markdownText } from "@/lib/client/translations/markdown";
import { decodeEntities } from "./entities";
import { FootnoteMention } from "./footnote-links";
import { FormulaView } from "./formula-view";
import { type Definitions, lexInline } from "./lex-inline";
import { hasTooManyMarks } from "./limits";
import { mendOpenSyntax } from "./open-syntax";
import { PlainText } from "./plain-text";

export const DefinitionsContext = createContext<Definitions>([]);

interface Place {
  inCell?: boolean;
  inLink?: boolean;
}

function ImageLabel({ description }: { description: string }): ReactNode {
  const t = useText(markdownText);
  return (
    <>
      <ImageIcon role="img" aria-label={t.image} size="1em" />
      {description || t.image}
    </>
  );
}

function drawLink(token: Tokens.Generic, key: number, place: Place): ReactNode {
  const href = token.autolink ? token.href : decodeEntities(token.href);
  // What leads nowhere may be no link at all, as in `handlers[i](event)`.
  if (!/^(?:https?:\/\/|mailto:)/i.test(href)) return token.raw;
  let label: ReactNode = token.autolink ? token.text : drawAll(token.tokens, { ...place, inLink: true });
  if (token.type === "image") label = <ImageLabel description={decodeEntities(token.text)} />;
  const title = token.title ? `${decodeEntities(token.title)}\n${href}` : href;
  if (place.inLink)
    return (
      <span key={key} title={title}>
        {label}
      </span>
    );
  return (
    <a key={key} href={href} title={title} target="_blank" rel="noopener noreferrer nofollow">
      {token.text || token.type === "image" ? label : href}
    </a>
  );
}

function draw(token: Tokens.Generic, key: number, place: Place): ReactNode {
  switch (token.type) {
    case "strong":
      return <strong key={key}>{drawAll(token.tokens, place)}</strong>;
    case "em":
      return <em key={key}>{drawAll(token.tokens, place)}</em>;
    case "del":
      return <del key={key}>{drawAll(token.tokens, place)}</del>;
    case "codespan":
      return <code key={key}>{token.text}</code>;
    case "br":
      return <br key={key} />;
    case "html":
      return place.inCell ? <br key={key} /> : token.raw;
    case "link":
    case "image":
      return drawLink(token, key, place);
    case "footnoteReference":
      return place.inLink ? token.raw : <FootnoteMention key={key} label={token.label} raw={token.raw} />;
    case "math":
      return <FormulaView key={key} {...token.formula} />;
    default:
      return decodeEntities(token.text ?? token.raw);
  }
}

function drawAll(tokens: Tokens.Generic[] | undefined, place: Place): ReactNode {
  return tokens?.map((token, index) => draw(token, index, place));
}

interface InlineProps {
  text: string;
  /** The text is still growing. */
  open?: boolean;
  inCell?: boolean;
}

export const Inline = memo(function Inline({ text, open, inCell }: InlineProps): ReactNode {
  if (hasTooManyMarks(text)) return <PlainText text={text} />;
  // A late definition redraws only the text that could refer to it.
  const definitions = text.includes("]") ? use(DefinitionsContext) : [];
  return drawAll(lexInline(open ? mendOpenSyntax(text) : text, definitions), { inCell });
});
