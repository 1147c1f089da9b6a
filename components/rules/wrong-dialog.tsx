import { useMutation } from "@tanstack/react-query";
import Link from "next/link";
import { type ReactNode, useMemo, useState } from "react";
import { ReplyView } from "@/components/lab/reply-card";
import { Button, buttonClass } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Field, Input } from "@/components/ui/field";
import { Loaded } from "@/components/ui/loaded";
import { Notice } from "@/components/ui/notice";
import { toWireError } from "@/lib/client/api";
import { editPersona, readDraft, useDraft } from "@/lib/client/drafts";
import { useLocale, useText } from "@/lib/client/locale";
import { GLANCE_MS, usePersonaFile } from "@/lib/client/queries/personas";
import { useReference } from "@/lib/client/queries/reference";
import { object } from "@/lib/client/queries/rules";
import { suitePage } from "@/lib/client/queries/suites";
import { commonText } from "@/lib/client/translations/common";
import { rulesText } from "@/lib/client/translations/rules";
import { wrongText } from "@/lib/client/translations/wrong";
import { findRules, onOneLine, withRule } from "@/lib/lab/rules/find";
import type { Confirmation } from "@/lib/lab/rules/wrong";
import type { PastMessage } from "@/lib/lab/suite-types";
import type { ModelChoice } from "@/lib/model/types";
import type { PersonaFile } from "@/lib/persona/types";
import { inLocale } from "@/lib/text/locale";

export interface WrongProps {
  persona: string;
  question: string;
  reply: string;
  model?: ModelChoice;
  /** The rule to begin with, if the persona still has it. */
  rule?: string;
  /** What the author should know before the test is made. */
  note?: string;
  /** The question and what came before it, as the test will hold them. */
  loadExchange(): Promise<{ question: string; history: PastMessage[] }>;
  onClose(): void;
}

const rulesIn = (source: string): string[] => [...new Set(findRules(source).map(({ text }) => onOneLine(text)))];

function Confirmed({
  reply,
  question,
  onClose,
  made,
  isNew,
}: WrongProps & { made: Confirmation; isNew: boolean }): ReactNode {
  const t = useText(rulesText);
  const { close } = useText(commonText);
  const locale = useLocale();
  const { suite, result, by, fault } = made;
  const notes = [
    t.failsBy(suite),
    by === "judge" && t.byJudge,
    by === "example" && t.byExample,
    fault && inLocale(fault, locale),
    isNew && t.ruleAdded,
  ];
  return (
    <>
      <Notice tone="success">{notes.filter(Boolean).join(" ")}</Notice>
      <ReplyView question={question} trial={{ status: "fail", text: reply.trim(), checks: [result] }} brief />
      <div className="flex justify-end gap-2">
        <Link href={suitePage(suite)} prefetch={false} className={buttonClass()}>
          {t.editTests}
        </Link>
        <Button look="primary" autoFocus onClick={onClose}>
          {close}
        </Button>
      </div>
    </>
  );
}

function RuleForm({ file, ...props }: WrongProps & { file: PersonaFile }): ReactNode {
  const { reply, model, note, loadExchange } = props;
  const t = useText(rulesText);
  const source = useDraft(file.id)?.source ?? file.source;
  const rules = useMemo(() => rulesIn(source), [source]);
  const [[chosen, typed], setRule] = useState([rules.find((text) => text === onOneLine(props.rule ?? "")) ?? "", ""]);
  const rule = chosen || typed.trim();
  const making = useMutation({
    async mutationFn() {
      const made = await object(file.id, { rule, source, ...(await loadExchange()), reply, model });
      const now = readDraft(file.id)?.source ?? file.source;
      const isNew = !chosen && !rulesIn(now).includes(rule);
      if (isNew) editPersona(file, withRule(now, rule));
      return { made, isNew };
    },
  });
  if (making.data) return <Confirmed {...props} {...making.data} />;
  return (
    <form
      className="flex flex-col gap-3"
      onSubmit={(event) => {
        event.preventDefault();
        if (rule && !making.isPending) making.mutate();
      }}
    >
      <fieldset className="min-w-0">
        <legend className="pb-2 font-medium">{t.whichRule}</legend>
        <div className="max-h-[40dvh] overflow-y-auto rounded-xl border p-1">
          {rules.map((text) => (
            <label key={text} className="flex gap-2 rounded-lg p-1.5 hover:bg-hover has-checked:bg-hover">
              <input
                type="radio"
                name="rule"
                className="mt-0.5 size-4 shrink-0"
                checked={chosen === text}
                onChange={() => setRule([text, typed])}
              />
              <span dir="auto" className="wrap-anywhere line-clamp-3 min-w-0">
                {text}
              </span>
            </label>
          ))}
        </div>
      </fieldset>
      <Field label={t.newRule}>
        {(control) => (
          <Input
            {...control}
            value={typed}
            placeholder={t.newRuleExample}
            onChange={({ target }) => setRule(["", target.value])}
          />
        )}
      </Field>
      {note && <Notice>{note}</Notice>}
      {making.error && <Notice tone="error">{making.error.message}</Notice>}
      <div className="flex items-center justify-end gap-3">
        <p role="status" className="text-muted">
          {making.isPending && t.making}
        </p>
        <Button type="submit" look="primary" disabled={!rule || making.isPending}>
          {t.makeTest}
        </Button>
      </div>
    </form>
  );
}

export function WrongDialog(props: WrongProps): ReactNode {
  const { wrong } = useText(wrongText);
  // A new rule goes into the file, since a release cannot be changed.
  const persona = useReference(props.persona)?.id ?? props.persona;
  const asWritten = usePersonaFile(persona, GLANCE_MS);
  const renamedTo = asWritten.error && toWireError(asWritten.error).details?.renamedTo;
  const file = usePersonaFile(typeof renamedTo === "string" ? renamedTo : persona, GLANCE_MS);
  return (
    <Dialog title={wrong} onClose={props.onClose}>
      <Loaded query={file}>{(loaded) => <RuleForm {...props} file={loaded} />}</Loaded>
    </Dialog>
  );
}
