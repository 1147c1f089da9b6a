import { SlidersHorizontal, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button, IconButton } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Field, Input, Textarea } from "@/components/ui/field";
import { reminderKey } from "@/lib/client/chat/request";
import { updateChat } from "@/lib/client/chat/store";
import type { Chat } from "@/lib/client/chat/types";
import { useText } from "@/lib/client/locale";
import { useLocal } from "@/lib/client/storage/local";
import { chatText } from "@/lib/client/translations/chat";

/** The composer's button for the reminder and the mode. */
export function TurnOptions({ chat }: { chat: Chat }): ReactNode {
  const t = useText(chatText);
  const [open, setOpen] = useState(false);
  const [reminder = "", setReminder] = useLocal<string>(reminderKey(chat));
  return (
    <>
      <IconButton icon={SlidersHorizontal} label={t.options} onClick={() => setOpen(true)} />
      {open && (
        <Dialog title={t.options} onClose={() => setOpen(false)}>
          <Field label={t.reminder} hint={t.reminderHint}>
            {(control) => (
              <Textarea
                {...control}
                data-autofocus
                rows={3}
                maxLength={20_000}
                value={reminder}
                onChange={(event) => setReminder(event.target.value || undefined)}
              />
            )}
          </Field>
          <Field label={t.mode} hint={t.modeHint}>
            {(control) => (
              <Input
                {...control}
                maxLength={200}
                value={chat.mode ?? ""}
                onChange={(event) =>
                  updateChat(chat.id, { mode: event.target.value.replace(/\p{Cc}/gu, " ") || undefined })
                }
              />
            )}
          </Field>
          <Button look="primary" className="self-end" onClick={() => setOpen(false)}>
            {t.done}
          </Button>
        </Dialog>
      )}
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
  const [reminder, setReminder] = useLocal<string>(reminderKey(chat));
  return (
    <div className="flex gap-2 empty:hidden">
      <Chip label={t.reminder} value={reminder} onClear={() => setReminder(undefined)} />
      <Chip label={t.mode} value={chat.mode} onClear={() => updateChat(chat.id, { mode: undefined })} />
    </div>
  );
}
