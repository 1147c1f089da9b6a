import type { ReactNode } from "react";
import { useText } from "@/lib/client/locale";
import { markdownText } from "@/lib/client/translations/markdown";

/** In pieces, ending at a line where possible, so that the browser lays out only those on screen. */
const PIECE = /[\s\S]{1,5000}(?:\n|$)|[\s\S]{1,5000}/gu;

export function PlainText({ text }: { text: string }): ReactNode {
  const t = useText(markdownText);
  return (
    <span className="markdown-plain">
      <small>{t.tooComplex}</small>
      {Array.from(text.matchAll(PIECE), (piece) => (
        <span key={piece.index}>{piece[0]}</span>
      ))}
    </span>
  );
}
