import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Field, Textarea } from "@/components/ui/field";
import { summaryAt } from "@/lib/chat/tree";
import type { Answer, Chat, Summary } from "@/lib/chat/types";
import { threadOf, updateChat, useChats } from "@/lib/client/chat/store";
import { useText } from "@/lib/client/locale";
import { useRunning } from "@/lib/client/tasks";
import { chatText } from "@/lib/client/translations/chat";
import { commonText } from "@/lib/client/translations/common";

function SummaryDialog({ answer, summary, onClose }: { answer: Answer; summary: Summary; onClose(): void }): ReactNode {
  const t = useText(chatText);
  const common = useText(commonText);
  const [text, setText] = useState(summary.text);
  const save = (): void => {
    updateChat(answer.chatId, {}, [{ ...answer, summary: { ...summary, text } }]);
    onClose();
  };
  return (
    <Dialog title={t.summary} onClose={onClose}>
      <Field label={t.summaryOf(summary.rounds)} hint={t.summaryHint}>
        {(control) => (
          <Textarea
            {...control}
            data-autofocus
            rows={10}
            maxLength={50_000}
            value={text}
            onChange={(event) => setText(event.target.value)}
          />
        )}
      </Field>
      <Button look="primary" className="self-end" onClick={save}>
        {common.save}
      </Button>
    </Dialog>
  );
}

/** Opens the rolling summary, once the branch on screen has one. */
export function SummaryButton({ chat }: { chat: Chat }): ReactNode {
  const t = useText(chatText);
  const answer = useChats((state) => summaryAt(threadOf(state, chat.id), chat.headId));
  const [open, setOpen] = useState(false);
  // The tab that is still receiving the reply would write over an edit.
  const isArriving = useRunning(chat.id) && answer?.outcome === "streaming";
  if (!answer?.summary || isArriving) return null;
  return (
    <>
      <button type="button" className="link shrink-0" onClick={() => setOpen(true)}>
        {t.summary}
      </button>
      {open && <SummaryDialog answer={answer} summary={answer.summary} onClose={() => setOpen(false)} />}
    </>
  );
}
