import { Plus, X } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { Button, IconButton } from "@/components/ui/button";
import { Field, Textarea } from "@/components/ui/field";
import { useText } from "@/lib/client/locale";
import { replaceDraft } from "@/lib/client/set-aside";
import { toast } from "@/lib/client/toasts";
import { examplesText } from "@/lib/client/translations/editor-examples";
import { insertExample, removeExample, setExampleText } from "@/lib/persona/edit-examples";
import { setSetting } from "@/lib/persona/edit-settings";
import type { ParsedPersona } from "@/lib/persona/format";
import type { PersonaFile } from "@/lib/persona/types";
import type { Switches } from "./use-switches";

const GROWING = "field-sizing-content resize-none py-1.5!";
const COLOURS = { user: "border-user", assistant: "border-assistant" };

interface FormProps {
  file: PersonaFile;
  source: string;
  persona: ParsedPersona;
  switches: Switches;
  onJump(line: number): void;
}

/** Stands in for a field that would otherwise write over what it cannot show. */
function Unreadable({ text, onShow }: { text: string; onShow(): void }): ReactNode {
  const t = useText(examplesText);
  return (
    <div className="flex flex-wrap items-center gap-2">
      <p className="text-warning text-xs">{text}</p>
      <Button small onClick={onShow}>
        {t.show}
      </Button>
    </div>
  );
}

function Examples({ file, source, persona, switches }: FormProps): ReactNode {
  const t = useText(examplesText);
  const { examples } = persona.settings;
  const addButton = useRef<HTMLButtonElement>(null);
  const [added, setAdded] = useState<number>();
  const add = (): void => {
    setAdded(examples.length);
    switches.apply(insertExample(source, examples.length, { user: "", assistant: "" }));
  };
  const remove = (at: number): void => {
    const edited = removeExample(source, at);
    const hadText = examples[at]?.user || examples[at]?.assistant;
    if (edited !== null && hadText) toast(t.removed, replaceDraft(file, edited));
    else switches.apply(edited);
    setAdded(undefined);
    addButton.current?.focus({ preventScroll: true });
  };
  return (
    <>
      <ol aria-label={t.examples} className="flex flex-col gap-3 empty:hidden">
        {examples.map((example, at) => (
          <li key={at} className="flex items-start gap-1">
            <div className="flex min-w-0 flex-1 flex-col gap-1">
              {(["user", "assistant"] as const).map((role) => (
                <div key={role} className={`flex flex-col border-l-2 pl-2 ${COLOURS[role]}`}>
                  <Textarea
                    rows={1}
                    autoFocus={role === "user" && at === added}
                    aria-label={t[role](at + 1)}
                    placeholder={t[role](at + 1)}
                    value={example[role]}
                    onChange={({ target }) => switches.apply(setExampleText(source, at, role, target.value))}
                    className={GROWING}
                  />
                </div>
              ))}
              {!example.user.trim() !== !example.assistant.trim() && <p className="text-muted text-xs">{t.half}</p>}
            </div>
            <IconButton small icon={X} label={t.remove(at + 1)} onClick={() => remove(at)} />
          </li>
        ))}
      </ol>
      <Button small ref={addButton} icon={Plus} className="self-start" onClick={add}>
        {t.add}
      </Button>
    </>
  );
}

/** The greeting and the examples as plain fields, which write the front matter with the quotes that it needs. */
export function ExamplesForm(props: FormProps): ReactNode {
  const { source, persona, switches, onJump } = props;
  const t = useText(examplesText);
  const { greeting, examples } = persona.unreadable;
  return (
    <div className="flex flex-col gap-2 py-1">
      {greeting ? (
        <Unreadable text={t.greetingUnreadable} onShow={() => onJump(greeting.line)} />
      ) : (
        <Field label={t.greeting} hint={t.greetingNote}>
          {(control) => (
            <Textarea
              {...control}
              rows={1}
              value={persona.settings.greeting ?? ""}
              onChange={({ target }) => switches.apply(setSetting(source, "greeting", target.value || undefined))}
              className={GROWING}
            />
          )}
        </Field>
      )}
      <div className="pt-1">
        <p className="font-medium">{t.examples}</p>
        <p className="text-muted text-xs">{t.examplesNote}</p>
      </div>
      {examples ? (
        <Unreadable text={t.examplesUnreadable} onShow={() => onJump(examples.line)} />
      ) : (
        <Examples {...props} />
      )}
    </div>
  );
}
