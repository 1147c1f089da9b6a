import { ClipboardPaste, Lightbulb, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { PersonaPicker } from "@/components/persona/persona-picker";
import { Button } from "@/components/ui/button";
import { Field, Input } from "@/components/ui/field";
import { Card } from "@/components/ui/page";
import { useText } from "@/lib/client/locale";
import { suiteText } from "@/lib/client/translations/suites";
import { allChecks, isJudged, type Suite, type SuiteTest } from "@/lib/lab/suite-types";
import { JudgePicker } from "../judge-picker";
import { CheckList } from "./check-list";
import { PasteDialog, SuggestDialog } from "./more-questions";
import { TestRow } from "./test-row";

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
                withPublished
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
        {(suite.judge || allChecks(suite).some(isJudged)) && (
          <JudgePicker value={suite.judge} onChange={(judge) => onChange({ judge })} />
        )}
      </Card>
      <Card title={t.shared}>
        <CheckList checks={suite.checks} onChange={(checks) => onChange({ checks })} />
      </Card>
      <Card title={t.questions} lead={t.count(tests.length)}>
        <ol className="flex flex-col gap-4 empty:hidden">
          {tests.slice(0, shown).map((test, at) => (
            <TestRow
              key={at}
              test={test}
              place={at + 1}
              onChange={(next) => onChange({ tests: tests.with(at, next) })}
              onRemove={() => onChange({ tests: tests.toSpliced(at, 1) })}
            />
          ))}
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
