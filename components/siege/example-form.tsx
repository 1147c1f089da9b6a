import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Field, Input } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { useText } from "@/lib/client/locale";
import { playText } from "@/lib/client/translations/siege";
import { insertExample } from "@/lib/persona/edit-examples";
import { parsePersona } from "@/lib/persona/format";

const BLANK = { user: "", assistant: "" };

/** Indenting YAML is no work for a phone. */
export function ExampleForm({ source, onChange }: { source: string; onChange(source: string): void }): ReactNode {
  const t = useText(playText);
  const [example, setExample] = useState(BLANK);
  const [refused, setRefused] = useState<string>();
  function add(): void {
    const edited = insertExample(source, parsePersona(source).settings.examples.length, example);
    setRefused(edited === null ? source : undefined);
    if (edited === null) return;
    onChange(edited);
    setExample(BLANK);
  }
  return (
    <details>
      <summary className="w-fit rounded font-medium">{t.addExample}</summary>
      <form
        className="flex flex-col gap-3 pt-2"
        onSubmit={(event) => {
          event.preventDefault();
          add();
        }}
      >
        <p className="text-muted text-xs leading-relaxed">{t.exampleHint}</p>
        {(["user", "assistant"] as const).map((role) => (
          <Field key={role} label={role === "user" ? t.exampleUser : t.exampleBot}>
            {(control) => (
              <Input
                {...control}
                required
                value={example[role]}
                onChange={({ target }) => setExample({ ...example, [role]: target.value })}
              />
            )}
          </Field>
        ))}
        {refused === source && <Notice tone="error">{t.cannotAdd}</Notice>}
        <Button type="submit" className="self-start">
          {t.putIn}
        </Button>
      </form>
    </details>
  );
}
