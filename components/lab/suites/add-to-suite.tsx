import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Field, Input, Textarea } from "@/components/ui/field";
import { questionMessage } from "@/lib/chat/attachments";
import type { Question } from "@/lib/chat/types";
import { api } from "@/lib/client/api";
import { useChats } from "@/lib/client/chat/store";
import { useText } from "@/lib/client/locale";
import { useReference } from "@/lib/client/queries/reference";
import { suitePath, useSuites } from "@/lib/client/queries/suites";
import { toast, toastError } from "@/lib/client/toasts";
import { chatText } from "@/lib/client/translations/chat";
import { suiteText } from "@/lib/client/translations/suites";
import { DEFAULT_PERSONA } from "@/lib/persona/types";
import { withFilesInText } from "@/lib/prompt/attachments";

export function AddToSuite({ message, onClose }: { message: Question; onClose(): void }): ReactNode {
  const t = useText(suiteText);
  const asked = useChats(({ chats }) => chats[message.chatId]?.personaId) ?? DEFAULT_PERSONA;
  const persona = useReference(asked)?.id ?? asked;
  const suites = useSuites().data ?? [];
  const [question, setQuestion] = useState(
    () => withFilesInText(questionMessage(message.content, message.attachments)).content,
  );
  const [typed, setTyped] = useState<string>();
  const own = suites.filter((suite) => suite.persona === persona).map(({ name }) => name);
  const name = typed ?? (own.includes(persona) ? persona : (own[0] ?? persona));
  const add = async (): Promise<void> => {
    await api(`${suitePath(name.trim())}/questions`, { body: { question, persona } });
    toast(t.added(name));
    onClose();
  };
  return (
    <Dialog title={useText(chatText).addToSuite} onClose={onClose}>
      <Field
        label={t.questions}
        hint={message.attachments?.some(({ kind }) => kind === "picture") ? t.noPictures : undefined}
      >
        {(control) => (
          <Textarea {...control} rows={3} value={question} onChange={(event) => setQuestion(event.target.value)} />
        )}
      </Field>
      <Field label={t.intoSuite}>
        {(control) => <Input {...control} value={name} onChange={(event) => setTyped(event.target.value)} />}
      </Field>
      <div className="flex max-h-32 flex-wrap gap-1 overflow-y-auto">
        {suites.map((suite) => (
          <Button
            key={suite.name}
            small
            look="quiet"
            aria-pressed={suite.name === name}
            onClick={() => setTyped(suite.name)}
          >
            {suite.name}
          </Button>
        ))}
      </div>
      <Button
        data-autofocus
        look="primary"
        className="self-end"
        disabled={!name.trim() || !question.trim()}
        onClick={() => add().catch(toastError)}
      >
        {t.add}
      </Button>
    </Dialog>
  );
}
