import { SlidersHorizontal, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button, IconButton } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Field, Input, Select, Textarea } from "@/components/ui/field";
import type { Chat, OneTurn } from "@/lib/chat/types";
import { updateChat } from "@/lib/client/chat/store";
import { oneTurnKey } from "@/lib/client/chat/unsent";
import { useText } from "@/lib/client/locale";
import { useNextRequest } from "@/lib/client/queries/preview";
import { useLocal } from "@/lib/client/storage/local";
import { chatText } from "@/lib/client/translations/chat";

function useOneTurn(chat: Chat): [OneTurn & { tool?: string }, (change: OneTurn) => void] {
  const [once, store] = useLocal<OneTurn>(oneTurnKey(chat));
  const tool = typeof once?.tool_choice === "object" ? once.tool_choice.function.name : undefined;
  const change = (part: OneTurn): void => {
    const next = { ...once, ...part };
    store(next.reminder || next.tool_choice ? next : undefined);
  };
  return [{ ...once, tool }, change];
}

function ForcedTool({ chat }: { chat: Chat }): ReactNode {
  const t = useText(chatText);
  const [{ tool = "" }, change] = useOneTurn(chat);
  const tools = useNextRequest(chat).data?.tools;
  if (!tools?.length) return null;
  const force = (name: string): void =>
    change({ tool_choice: name ? { type: "function", function: { name } } : undefined });
  return (
    <Field label={t.forcedTool} hint={t.forcedToolHint}>
      {(control) => (
        <Select {...control} value={tool} onChange={(event) => force(event.target.value)}>
          <option value="">{t.modelDecides}</option>
          {tools.map(({ function: { name } }) => (
            <option key={name}>{name}</option>
          ))}
        </Select>
      )}
    </Field>
  );
}

/** The composer's button for the reminder and the mode. */
export function TurnOptions({ chat }: { chat: Chat }): ReactNode {
  const t = useText(chatText);
  const [open, setOpen] = useState(false);
  const [{ reminder = "" }, change] = useOneTurn(chat);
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
                onChange={(event) => change({ reminder: event.target.value || undefined })}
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
          <ForcedTool chat={chat} />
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
