import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Field, Input, Select, Textarea } from "@/components/ui/field";
import type { Chat } from "@/lib/chat/types";
import { updateChat } from "@/lib/client/chat/store";
import { useText } from "@/lib/client/locale";
import { useNextRequest } from "@/lib/client/queries/preview";
import { chatText } from "@/lib/client/translations/chat";
import { useOneTurn } from "./use-one-turn";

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

export function TurnOptionsDialog({ chat, onClose }: { chat: Chat; onClose(): void }): ReactNode {
  const t = useText(chatText);
  const [{ reminder = "" }, change] = useOneTurn(chat);
  return (
    <Dialog title={t.options} onClose={onClose}>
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
      <Button look="primary" className="self-end" onClick={onClose}>
        {t.done}
      </Button>
    </Dialog>
  );
}
