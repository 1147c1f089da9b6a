import { ClipboardPaste, Lightbulb, Plus, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { PersonaPicker } from "@/components/persona/persona-picker";
import { Button, IconButton } from "@/components/ui/button";
import { Checkbox, Field, Input, Textarea } from "@/components/ui/field";
import { Card } from "@/components/ui/page";
import { useText } from "@/lib/client/locale";
import { suiteText } from "@/lib/client/translations/suites";
import type { Suite, SuiteTest } from "@/lib/lab/suite-types";
import { CheckList } from "./check-list";
import { PasteDialog, SuggestDialog } from "./more-questions";

const PAGE_SIZE = 40;

export function SuiteForm({ suite, onChange }: { suite: Suite; onChange(change: Partial<Suite>): void }): ReactNode {
  const t = useText(suiteText);
  const [dialog, setDialog] = useState<"paste" | "suggest">();
  const [shown, setShown] = useState(PAGE_SIZE);
  const { tests, threshold } = suite;
  const add = (more: SuiteTest[]): void => {
    onChange({
      tests: [...tests, ...more.filter(({ question }) => !tests.some((test) => test.question === question))],
    });
    setShown(tests.length + PAGE_SIZE);
    setDialog(undefined);
  };
  const source = { onAdd: add, onClose: () => setDialog(undefined) };

  return (
    <>
      <Card title={t.about}>
        <Field label={t.description}>
          {(control) => (
            <Input
              {...control}
              value={suite.description}
              onChange={(event) => onChange({ description: event.target.value })}
            />
          )}
        </Field>
        <div className="grid items-end gap-3 sm:grid-cols-3">
          <Field label={t.persona}>
            {({ id }) => (
              <PersonaPicker
                id={id}
                required
                label={t.persona}
                value={suite.persona}
                onChange={(persona) => persona && onChange({ persona })}
              />
            )}
          </Field>
          <Field label={t.samples}>
            {(control) => (
              <Input
                {...control}
                type="number"
                min={1}
                max={100}
                value={suite.samples || ""}
                onChange={(event) => onChange({ samples: Number(event.target.value) })}
              />
            )}
          </Field>
          <Field label={t.threshold}>
            {(control) => (
              <Input
                {...control}
                type="number"
                min={0}
                max={100}
                value={threshold === null ? "" : Number((threshold * 100).toFixed(4))}
                onChange={({ target }) => onChange({ threshold: target.value ? Number(target.value) / 100 : null })}
              />
            )}
          </Field>
        </div>
        <p className="text-muted text-xs leading-relaxed">{t.thresholdHint}</p>
      </Card>
      <Card title={t.shared}>
        <CheckList checks={suite.checks} onChange={(checks) => onChange({ checks })} />
      </Card>
      <Card title={t.questions} lead={t.count(tests.length)}>
        <ol className="flex flex-col gap-4 empty:hidden">
          {tests.slice(0, shown).map((test, at) => {
            const edit = (change: Partial<SuiteTest>): void =>
              onChange({ tests: tests.with(at, { ...test, ...change }) });
            return (
              <li key={at} className="flex flex-col gap-1.5 border-user border-l-2 pl-3">
                <div className="flex items-start gap-1.5">
                  <Textarea
                    rows={1}
                    aria-label={t.question(at + 1)}
                    className="field-sizing-content flex-1 resize-none py-1.5! font-medium"
                    value={test.question}
                    onChange={(event) => edit({ question: event.target.value })}
                  />
                  <IconButton
                    icon={Trash2}
                    label={t.removeQuestion(at + 1)}
                    onClick={() => onChange({ tests: tests.toSpliced(at, 1) })}
                  />
                </div>
                <CheckList checks={test.checks} onChange={(checks) => edit({ checks })}>
                  <Checkbox checked={test.hidden ?? false} onChange={(event) => edit({ hidden: event.target.checked })}>
                    {t.hidden}
                  </Checkbox>
                </CheckList>
              </li>
            );
          })}
        </ol>
        <div className="flex flex-wrap gap-2">
          {tests.length > shown && <Button onClick={() => setShown(shown + PAGE_SIZE)}>{t.showMore}</Button>}
          <Button icon={Plus} onClick={() => add([{ question: "", checks: [] }])}>
            {t.addQuestion}
          </Button>
          <Button icon={ClipboardPaste} onClick={() => setDialog("paste")}>
            {t.paste}
          </Button>
          <Button icon={Lightbulb} onClick={() => setDialog("suggest")}>
            {t.suggest}
          </Button>
        </div>
      </Card>
      {dialog === "paste" && <PasteDialog {...source} />}
      {dialog === "suggest" && <SuggestDialog {...source} persona={suite.persona} />}
    </>
  );
}
