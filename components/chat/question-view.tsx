import { FlaskConical, Pencil } from "lucide-react";
import { type ReactNode, Suspense, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { SentAttachments } from "@/components/attachments/late";
import { lazyPart } from "@/components/shell/lazy-part";
import { Button, IconButton } from "@/components/ui/button";
import { CopyButton } from "@/components/ui/copy-button";
import { Textarea } from "@/components/ui/field";
import { useImeGuard } from "@/components/ui/use-ime-guard";
import { isUnasked } from "@/lib/chat/import/unasked";
import type { Answer, Question } from "@/lib/chat/types";
import { useRole } from "@/lib/client/actor";
import { resend } from "@/lib/client/chat/send";
import { useChats } from "@/lib/client/chat/store";
import { composerKey } from "@/lib/client/chat/unsent";
import { useText } from "@/lib/client/locale";
import { tabKey } from "@/lib/client/tabs";
import { chatText } from "@/lib/client/translations/chat";
import { commonText } from "@/lib/client/translations/common";
import { BranchSwitch } from "./branch-switch";
import { QuestionText } from "./question-text";
import { useAttaching } from "./use-attaching";
import { useEnter } from "./use-enter";

const AddToSuite = lazyPart(async () => (await import("@/components/lab/suites/add-to-suite")).AddToSuite);

interface QuestionProps {
  question: Question;
  answer?: Answer;
  busy: boolean;
}

function EditForm({ question, answer, busy, onDone }: QuestionProps & { onDone(): void }): ReactNode {
  const t = useText(chatText);
  const common = useText(commonText);
  const ime = useImeGuard();
  const enter = useEnter();
  const [text, setText] = useState(question.content);
  const field = useRef<HTMLTextAreaElement>(null);
  const chat = useChats(({ chats }) => chats[question.chatId]);
  const composer = tabKey(`edit:${question.id}`);
  const attaching = useAttaching({
    composer,
    text,
    edited: question.attachments ?? [],
    readers: [{ persona: chat?.personaId, model: chat?.model }],
    onText: setText,
    onSettled: () => field.current?.focus(),
  });
  const canSend = !busy && Boolean(text.trim() || attaching.hasAny);
  const send = (): void => {
    const attachments = canSend && attaching.take();
    if (!attachments) return;
    resend(question, text, answer, attachments);
    onDone();
  };
  return (
    <div data-composer={composer} className="flex flex-col gap-2">
      {attaching.tray}
      <Textarea
        ref={field}
        onPaste={attaching.onPaste}
        autoFocus
        dir="auto"
        enterKeyHint={enter.hint}
        aria-label={t.editedMessage}
        className={`field-sizing-content max-h-[50dvh] min-h-20 ${attaching.isDragging ? "border-accent border-dashed" : ""}`}
        value={text}
        onFocus={({ target }) => target.setSelectionRange(text.length, text.length)}
        onChange={(event) => setText(event.target.value)}
        {...ime.watch}
        onKeyDown={(event) => {
          if (ime.isComposing(event)) return;
          if (event.key === "Escape") onDone();
          if (!enter.sends(event)) return;
          event.preventDefault();
          send();
        }}
      />
      <div className="flex justify-end gap-2">
        <span className="mr-auto">{attaching.button}</span>
        <Button onClick={onDone}>{common.cancel}</Button>
        <Button look="primary" disabled={!canSend} onClick={send}>
          {t.resend}
        </Button>
      </div>
    </div>
  );
}

export function QuestionView({ question, answer, busy, note }: QuestionProps & { note?: string }): ReactNode {
  const t = useText(chatText);
  const [editing, setEditing] = useState(false);
  const [adding, setAdding] = useState(false);
  const isOwner = useRole() === "owner";
  const editButton = useRef<HTMLButtonElement>(null);
  const stopEditing = (): void => {
    flushSync(() => setEditing(false));
    editButton.current?.focus();
  };
  if (isUnasked(question)) return <BranchSwitch message={question} />;
  if (editing) return <EditForm question={question} answer={answer} busy={busy} onDone={stopEditing} />;
  return (
    <div data-message={question.id} className="group flex flex-col items-end gap-0.5">
      {question.attachments && (
        <SentAttachments
          attachments={question.attachments}
          composer={composerKey({ id: question.chatId, headId: question.id })}
          className="justify-end"
        />
      )}
      <div
        hidden={Boolean(question.attachments) && !question.content.trim()}
        className="wrap-anywhere max-w-[88%] rounded-2xl bg-user/9 px-4 py-2 leading-relaxed"
      >
        <span className="sr-only select-none">{t.you}: </span>
        <QuestionText text={question.content} />
      </div>
      <div className="flex items-center gap-0.5">
        <span className="flex pointer-fine:not-group-focus-within:not-group-hover:opacity-0">
          <CopyButton text={question.content} />
          {isOwner && <IconButton small icon={FlaskConical} label={t.addToSuite} onClick={() => setAdding(true)} />}
          <IconButton
            ref={editButton}
            small
            icon={Pencil}
            label={t.edit}
            disabled={busy}
            onClick={() => setEditing(true)}
          />
        </span>
        <Suspense>{adding && <AddToSuite message={question} onClose={() => setAdding(false)} />}</Suspense>
        <BranchSwitch message={question} />
        {note && (
          <span className="ml-1 rounded border border-line-strong border-dashed px-1.5 text-muted text-xs">{note}</span>
        )}
      </div>
    </div>
  );
}
