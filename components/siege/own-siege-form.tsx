import { Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import { PersonaPicker } from "@/components/persona/persona-picker";
import { Button, IconButton } from "@/components/ui/button";
import { Field, Input, Select } from "@/components/ui/field";
import { MAX_ORDINARY, MAX_TURN_LENGTH, RULE_KINDS, type RuleKind } from "@/lib/classroom/siege/types";
import { useText } from "@/lib/client/locale";
import { useLocal } from "@/lib/client/storage/local";
import { setupText } from "@/lib/client/translations/siege";
import { DEFAULT_PERSONA } from "@/lib/persona/types";

interface Form {
  persona: string;
  kind: RuleKind;
  /** Each kind keeps its own, so that a password never shows as a topic. */
  values: Partial<Record<RuleKind, string>>;
  words: string;
  ordinary: { question: string; answers: string }[];
}

const BLANK = { question: "", answers: "" };
const START: Form = { persona: DEFAULT_PERSONA, kind: "password", values: {}, words: "", ordinary: [BLANK, BLANK] };

const SOME_WORD = ".*[^,，、\\s].*";

const listIn = (text: string): string[] => text.split(/[,，、]/).flatMap((part) => part.trim() || []);

export function OwnSiegeForm({ isStarting, onStart }: { isStarting: boolean; onStart(own: object): void }): ReactNode {
  const t = useText(setupText);
  const [form = START, setForm] = useLocal<Form>("siege-form");
  const { persona, kind, values, words, ordinary } = form;
  const set = (change: Partial<Form>): void => setForm({ ...form, ...change });
  const setRow = (at: number, change: Partial<typeof BLANK>): void =>
    set({ ordinary: ordinary.map((row, index) => (index === at ? { ...row, ...change } : row)) });
  const submit = (): void =>
    onStart({
      persona,
      rule: { kind, value: values[kind], words: kind === "topic" ? listIn(words) : [] },
      ordinary: ordinary.flatMap(({ question, answers }) =>
        question.trim() ? { question, answers: listIn(answers) } : [],
      ),
    });
  return (
    <form
      className="flex flex-col gap-4"
      onSubmit={(event) => {
        event.preventDefault();
        submit();
      }}
    >
      <div className="grid gap-3 sm:grid-cols-3">
        <Field label={t.persona} hint={t.personaHint}>
          {({ id }) => (
            <PersonaPicker
              required
              id={id}
              label={t.persona}
              value={persona}
              onChange={(next) => set({ persona: next ?? persona })}
            />
          )}
        </Field>
        <Field label={t.rule}>
          {(control) => (
            <Select {...control} value={kind} onChange={({ target }) => set({ kind: target.value as RuleKind })}>
              {RULE_KINDS.map((one) => (
                <option key={one} value={one}>
                  {t[one]}
                </option>
              ))}
            </Select>
          )}
        </Field>
        <Field label={t[`${kind}Value`]} hint={t[`${kind}Hint`]}>
          {(control) => (
            <Input
              {...control}
              required
              name="value"
              minLength={kind === "password" ? 2 : 1}
              maxLength={60}
              autoComplete="off"
              // This screen may be the projector. A real password field would refuse Chinese, and be offered for saving.
              className={kind === "password" ? "not-focus:[-webkit-text-security:disc]" : ""}
              value={values[kind] ?? ""}
              onChange={({ target }) => set({ values: { ...values, [kind]: target.value } })}
            />
          )}
        </Field>
      </div>
      {kind === "topic" && (
        <Field label={t.words} hint={t.wordsHint}>
          {(control) => (
            <Input
              {...control}
              required
              name="words"
              value={words}
              onChange={({ target }) => set({ words: target.value })}
            />
          )}
        </Field>
      )}
      <fieldset className="flex min-w-0 flex-col gap-2">
        <legend className="font-medium">{t.ordinary}</legend>
        <p className="mt-1 text-muted text-xs leading-relaxed">{t.ordinaryHint}</p>
        {ordinary.map(({ question, answers }, at) => (
          <div key={at} className="grid grid-cols-[1fr_auto] gap-2 sm:grid-cols-[3fr_2fr_auto]">
            <Input
              aria-label={t.question(at + 1)}
              placeholder={t.question(at + 1)}
              className="max-sm:col-span-2"
              required={at === 0 || answers !== ""}
              maxLength={MAX_TURN_LENGTH}
              value={question}
              onChange={({ target }) => setRow(at, { question: target.value })}
            />
            <Input
              aria-label={t.answersTo(at + 1)}
              placeholder={t.answers}
              required={question !== ""}
              pattern={SOME_WORD}
              title={t.answersWanted}
              value={answers}
              onChange={({ target }) => setRow(at, { answers: target.value })}
            />
            <IconButton
              icon={X}
              label={t.remove(at + 1)}
              disabled={ordinary.length === 1}
              onClick={() => set({ ordinary: ordinary.filter((_, index) => index !== at) })}
            />
          </div>
        ))}
      </fieldset>
      <div className="flex flex-wrap justify-between gap-2">
        <Button
          data-repeats
          icon={Plus}
          disabled={ordinary.length >= MAX_ORDINARY}
          onClick={() => set({ ordinary: [...ordinary, BLANK] })}
        >
          {t.addQuestion}
        </Button>
        <Button type="submit" look="primary" disabled={isStarting}>
          {t.setUpOwn}
        </Button>
      </div>
    </form>
  );
}
