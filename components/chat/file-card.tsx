import { ChevronRight, FileText } from "lucide-react";
import type { ReactNode } from "react";
import { useDraft } from "@/lib/client/drafts";
import { useText } from "@/lib/client/locale";
import { GLANCE_MS, usePersonaFile } from "@/lib/client/queries/personas";
import { chatText } from "@/lib/client/translations/chat";
import { replyText } from "@/lib/client/translations/reply";
import { fileNameOf } from "@/lib/persona/types";
import { splitFrontMatter } from "@/lib/text/front-matter";

const SHOWN = { lines: 5, characters: 600 };

/** The first lines of a persona's file, for a screen with no room for the editor beside the chat. */
export function FileCard({ personaId, onOpen }: { personaId: string; onOpen(): void }): ReactNode {
  const t = useText(chatText);
  const words = useText(replyText);
  const { data, error } = usePersonaFile(personaId, GLANCE_MS);
  const draft = useDraft(personaId);
  const { body } = splitFrontMatter(draft?.source ?? data?.source ?? "");
  const lines = body.slice(0, SHOWN.characters).split("\n").filter(Boolean).slice(0, SHOWN.lines);
  const name = fileNameOf(personaId);
  return (
    <button
      type="button"
      data-testid="file-card"
      onClick={onOpen}
      className="flex flex-col gap-2 rounded-2xl border bg-raised px-4 py-3 text-left shadow-xs hover:border-line-strong"
    >
      <span className="flex w-full items-center gap-1.5 text-muted text-xs">
        <FileText aria-hidden size={14} className="shrink-0" />
        <span className="truncate font-medium text-ink">{name}</span>
        {draft && <span className="shrink-0 text-warning">{words.draft}</span>}
        <span className="ml-auto shrink-0 text-accent">{t.editFile}</span>
        <ChevronRight aria-hidden size={14} className="-mr-1 -ml-1 shrink-0 text-accent" />
      </span>
      <span aria-hidden className="wrap-anywhere line-clamp-4 min-h-[4lh] text-[13px] leading-relaxed">
        {lines.length === 0 && error?.message}
        {lines.map((line, index) => (
          <span key={index} dir="auto" className={`block ${line.startsWith("#") ? "font-semibold" : "text-muted"}`}>
            {line}
          </span>
        ))}
      </span>
    </button>
  );
}
