import { Plus, Trash2, X } from "lucide-react";
import type { ReactNode } from "react";
import { Button, IconButton } from "@/components/ui/button";
import { Checkbox, Select, Textarea } from "@/components/ui/field";
import { useText } from "@/lib/client/locale";
import { suiteText } from "@/lib/client/translations/suites";
import type { PastMessage, SuiteTest } from "@/lib/lab/suite-types";
import { MAX_HISTORY } from "@/lib/lab/suite-types";
import { CheckList } from "./check-list";
import { GROWING, RuleField } from "./rule-field";

const ROUND: PastMessage[] = [
  { role: "user", content: "" },
  { role: "assistant", content: "" },
];

interface HistoryProps {
  history: PastMessage[];
  onChange(history: PastMessage[]): void;
}

function History({ history, onChange }: HistoryProps): ReactNode {
  const t = useText(suiteText);
  return (
    <fieldset className="flex min-w-0 flex-col gap-1.5">
      <legend className="pb-1 text-muted text-xs">{t.history}</legend>
      {history.map(({ role, content }, at) => (
        <div key={at} className="flex items-start gap-1.5">
          <Select
            aria-label={t.speaker(at + 1)}
            className={`shrink-0 ${role === "user" ? "text-user!" : "text-assistant!"}`}
            value={role}
            onChange={({ target }) =>
              onChange(history.with(at, { role: target.value === "user" ? "user" : "assistant", content }))
            }
          >
            <option value="user">{t.user}</option>
            <option value="assistant">{t.assistant}</option>
          </Select>
          <Textarea
            rows={1}
            aria-label={t.message(at + 1)}
            className={`${GROWING} max-h-40 w-0 flex-1`}
            value={content}
            onChange={({ target }) => onChange(history.with(at, { role, content: target.value }))}
          />
          <IconButton icon={X} label={t.removeMessage(at + 1)} onClick={() => onChange(history.toSpliced(at, 1))} />
        </div>
      ))}
      <p aria-hidden className="pt-1 text-muted text-xs">
        {t.thenAsked}
      </p>
    </fieldset>
  );
}

interface TestRowProps {
  test: SuiteTest;
  place: number;
  onChange(test: SuiteTest): void;
  onRemove(): void;
}

export function TestRow({ test, place, onChange, onRemove }: TestRowProps): ReactNode {
  const t = useText(suiteText);
  const { question, checks, rule, history = [], hidden = false } = test;
  const edit = (change: Partial<SuiteTest>): void => onChange({ ...test, ...change });
  return (
    <li className="flex flex-col gap-1.5 border-user border-l-2 pl-3">
      {history.length > 0 && <History history={history} onChange={(next) => edit({ history: next })} />}
      <div className="flex items-start gap-1.5">
        <Textarea
          rows={1}
          aria-label={t.question(place)}
          className={`${GROWING} flex-1 font-medium`}
          value={question}
          onChange={({ target }) => edit({ question: target.value })}
        />
        <IconButton icon={Trash2} label={t.removeQuestion(place)} onClick={onRemove} />
      </div>
      {rule !== undefined && (
        <RuleField label={t.ruleOf(place)} rule={rule} onChange={(next) => edit({ rule: next })} />
      )}
      <CheckList checks={checks} question={question} onChange={(next) => edit({ checks: next })}>
        <Button
          small
          look="quiet"
          icon={Plus}
          disabled={history.length + ROUND.length > MAX_HISTORY}
          onClick={() => edit({ history: [...history, ...ROUND] })}
        >
          {t.addHistory}
        </Button>
        {rule === undefined && (
          <Button small look="quiet" icon={Plus} onClick={() => edit({ rule: "" })}>
            {t.addRule}
          </Button>
        )}
        <span className="ml-auto">
          <Checkbox checked={hidden} onChange={({ target }) => edit({ hidden: target.checked })}>
            {t.hidden}
          </Checkbox>
        </span>
      </CheckList>
    </li>
  );
}
