import { type ReactNode, useState } from "react";
import { useText } from "@/lib/client/locale";
import { replyText } from "@/lib/client/translations/reply";
import { RichText } from "./rich-text";

export function Reasoning({ text, streaming }: { text: string | undefined; streaming: boolean }): ReactNode {
  const t = useText(replyText);
  const [open, setOpen] = useState(false);
  if (!text?.trim()) return null;
  return (
    <details className="text-[0.9em] text-muted" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary className="w-fit rounded">{streaming ? `${t.reasoning}…` : t.reasoning}</summary>
      <div className="mt-2 border-l-2 pl-3">{open && <RichText text={text} streaming={streaming} />}</div>
    </details>
  );
}
