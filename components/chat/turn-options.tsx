import { SlidersHorizontal, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { preloadable } from "@/components/shell/lazy-part";
import { IconButton } from "@/components/ui/button";
import type { Chat } from "@/lib/chat/types";
import { updateChat } from "@/lib/client/chat/store";
import { useText } from "@/lib/client/locale";
import { chatText } from "@/lib/client/translations/chat";
import { useOneTurn } from "./use-one-turn";

const TurnOptionsDialog = preloadable(async () => (await import("./turn-options-dialog")).TurnOptionsDialog);

/** The composer's button for the reminder and the mode. */
export function TurnOptions({ chat }: { chat: Chat }): ReactNode {
  const t = useText(chatText);
  const [open, setOpen] = useState(false);
  return (
    <>
      <IconButton icon={SlidersHorizontal} label={t.options} onClick={() => setOpen(true)} />
      {open && <TurnOptionsDialog chat={chat} onClose={() => setOpen(false)} />}
    </>
  );
}

function Chip({ label, value, onClear }: { label: string; value?: string; onClear(): void }): ReactNode {
  const t = useText(chatText);
  if (!value) return null;
  return (
    <span className="flex min-w-0 items-center gap-1.5 rounded-lg border bg-panel pl-2.5 text-xs">
      <span className="shrink-0 font-medium">{label}</span>
      <span className="truncate text-muted">{value}</span>
      <IconButton small icon={X} label={t.clear(label)} onClick={onClear} />
    </span>
  );
}

/** Keeps what was set in sight until it is used or cleared. */
export function ActiveOptions({ chat }: { chat: Chat }): ReactNode {
  const t = useText(chatText);
  const [{ reminder, tool }, change] = useOneTurn(chat);
  return (
    <div className="flex flex-wrap gap-2 empty:hidden">
      <Chip label={t.reminder} value={reminder} onClear={() => change({ reminder: undefined })} />
      <Chip label={t.forcedTool} value={tool} onClear={() => change({ tool_choice: undefined })} />
      <Chip label={t.mode} value={chat.mode} onClear={() => updateChat(chat.id, { mode: undefined })} />
      <Chip
        label={t.history}
        value={chat.fillContext ? t.asMuchAsFits : undefined}
        onClear={() => updateChat(chat.id, { fillContext: undefined })}
      />
    </div>
  );
}
