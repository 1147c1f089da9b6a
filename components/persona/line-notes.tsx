import type { ReactNode } from "react";
import { useLocale, useText } from "@/lib/client/locale";
import { editorText } from "@/lib/client/translations/editor";
import { type Bilingual, inLocale } from "@/lib/text/locale";

interface LineNotesProps {
  notes: readonly { line: number; text: Bilingual }[];
  onJump(line: number): void;
}

/** Hints or problems, each with a jump to its line. */
export function LineNotes({ notes, onJump }: LineNotesProps): ReactNode {
  const t = useText(editorText);
  const locale = useLocale();
  return (
    <ul className="grid grid-cols-[auto_1fr] gap-x-3 gap-y-2 py-1">
      {notes.map(({ line, text }, index) => (
        <li key={index} className="col-span-2 grid grid-cols-subgrid items-baseline">
          <button
            type="button"
            onClick={() => onJump(line)}
            className="min-h-6 rounded text-left font-medium text-accent text-xs tabular-nums hover:underline"
          >
            {t.line(line)}
          </button>
          <span className="wrap-anywhere leading-relaxed">{inLocale(text, locale)}</span>
        </li>
      ))}
    </ul>
  );
}
