import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Field, Select, Textarea } from "@/components/ui/field";
import { Loaded } from "@/components/ui/loaded";
import { Notice } from "@/components/ui/notice";
import { useText } from "@/lib/client/locale";
import { useRuleReplies } from "@/lib/client/queries/rules";
import { replaceDraft } from "@/lib/client/set-aside";
import { toast } from "@/lib/client/toasts";
import { guardsText } from "@/lib/client/translations/guards";
import type { Enforceable } from "@/lib/lab/rules/report-types";
import { checkKey } from "@/lib/lab/suite-types";
import { setGuard } from "@/lib/persona/edit-guards";
import { GUARD_LIMITS, type Guard, guardsSchema, isSameRule } from "@/lib/persona/guards";
import type { PersonaFile } from "@/lib/persona/types";
import { GuardChoice } from "./guard-choice";
import type { Guards } from "./use-guards";

export interface GuardSubject {
  /** As its guard words it, if it has one. */
  rule: string;
  /** Which of that rule's guards, where a file has several. */
  nth?: number;
  /** Where the last check has the rule. */
  checked?: { run: string; rule: number };
}

interface DialogProps {
  file: PersonaFile;
  source: string;
  guards: Guards;
  subject: GuardSubject;
  onClose(): void;
}

const NOTHING: Enforceable = { checks: [], replies: [] };
/** Sentences that were typed and not yet put in a draft, so that a slip on Escape loses none. */
const typed = new Map<string, string>();

/** The guard's own checks lead, and keep their own examples. */
function offerFor(old: Guard | undefined, { checks }: Enforceable): Enforceable["checks"] {
  const own = (old?.checks ?? []).map((check) => {
    const tried = checks.find((one) => checkKey(one.check) === checkKey(check));
    return { isNarrow: false, verdicts: [], ...tried, check: { ...tried?.check, ...check } };
  });
  return [...new Map([...own, ...checks, ...own].map((one) => [checkKey(one.check), one])).values()];
}

function GuardForm({ file, source, guards, subject, onClose, tried }: DialogProps & { tried: Enforceable }): ReactNode {
  const t = useText(guardsText);
  // Found afresh, since another tab can change the draft.
  const placed = guards.all.filter(({ guard }) => isSameRule(guard.rule, subject.rule))[subject.nth ?? 0];
  const [old, at] = [placed?.guard, placed?.at ?? guards.all.length];
  const offer = offerFor(old, tried);
  const memo = JSON.stringify([file.id, subject.rule, subject.nth ?? 0]);
  const [rule, setRule] = useState(placed?.successor ?? subject.rule);
  const [instead, setInstead] = useState(typed.get(memo) ?? old?.instead ?? "");
  const [ticked, setTicked] = useState(() =>
    (old?.checks ?? offer.flatMap(({ check, isNarrow }) => (isNarrow ? [] : [check]))).map(checkKey),
  );
  const [refusal, setRefusal] = useState<string>();

  function write(guard: Guard | undefined): void {
    const edited = setGuard(source, at, guard);
    setRefusal(edited === null ? t.cannotEdit : undefined);
    if (edited === null) return;
    typed.delete(memo);
    if (edited !== source) toast(guard ? t.added : t.removed, replaceDraft(file, edited));
    onClose();
  }
  function submit(): void {
    const checks = offer.flatMap(({ check }) => (ticked.includes(checkKey(check)) ? [check] : []));
    const guard = { rule: rule.slice(0, GUARD_LIMITS.characters), checks, instead: instead.trim() };
    const { guards: most, checks: mostChecks, judged, patternCharacters } = GUARD_LIMITS;
    if (checks.length === 0) setRefusal(t.tickOne);
    else if (!guard.instead) setRefusal(t.writeOne);
    else if (guardsSchema.safeParse(guards.all.map((one) => one.guard).toSpliced(at, 1, guard)).success) write(guard);
    else setRefusal(t.overLimit(most, mostChecks, judged, patternCharacters));
  }

  return (
    <form
      className="flex flex-col gap-4"
      onSubmit={(event) => {
        event.preventDefault();
        submit();
      }}
    >
      {placed?.isStray ? (
        <Field label={t.rule}>
          {(control) => (
            <Select {...control} value={rule} onChange={({ target }) => setRule(target.value)}>
              <option value={subject.rule}>{t.notInText(subject.rule)}</option>
              {[...new Set(guards.rules)].map((text) => (
                <option key={text} value={text}>
                  {text}
                </option>
              ))}
            </Select>
          )}
        </Field>
      ) : (
        <blockquote dir="auto" className="wrap-anywhere border-assistant border-l-[3px] pl-3">
          {subject.rule}
        </blockquote>
      )}
      <p className="text-muted leading-relaxed">{t.lead}</p>
      <GuardChoice checks={offer} replies={tried.replies} ticked={ticked} onChange={setTicked} />
      <Field label={t.instead} hint={t.insteadHint}>
        {(control) => (
          <Textarea
            {...control}
            dir="auto"
            rows={2}
            maxLength={GUARD_LIMITS.characters}
            value={instead}
            onChange={({ target }) => {
              typed.set(memo, target.value);
              setInstead(target.value);
              setRefusal(undefined);
            }}
          />
        )}
      </Field>
      {refusal && <Notice tone="error">{refusal}</Notice>}
      <div className="flex flex-wrap justify-end gap-2">
        {old && <Button onClick={() => write(undefined)}>{t.remove}</Button>}
        <Button type="submit" look="primary">
          {t.put}
        </Button>
      </div>
    </form>
  );
}

function WithChecks({ run, rule, ...props }: DialogProps & { run: string; rule: number }): ReactNode {
  return (
    <Loaded query={useRuleReplies(run, rule, "guard")}>
      {({ enforceable = NOTHING }) => <GuardForm {...props} tried={enforceable} />}
    </Loaded>
  );
}

export function GuardDialog(props: DialogProps): ReactNode {
  const t = useText(guardsText);
  const { guards, subject, onClose } = props;
  return (
    <Dialog title={guards.has(subject.rule) ? t.edit : t.title} onClose={onClose}>
      {subject.checked ? <WithChecks {...props} {...subject.checked} /> : <GuardForm {...props} tried={NOTHING} />}
    </Dialog>
  );
}
