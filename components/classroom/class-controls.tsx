import Link from "next/link";
import { type ReactNode, useState } from "react";
import { Button, buttonClass } from "@/components/ui/button";
import { Checkbox, Field, Input, Select } from "@/components/ui/field";
import { Card } from "@/components/ui/page";
import { type Board, type ClassLimits, DEFAULT_LIMITS } from "@/lib/classroom/types";
import { useLocale, useText } from "@/lib/client/locale";
import { changeBoard, stepPath, useTeaching } from "@/lib/client/queries/classes";
import { useSuites } from "@/lib/client/queries/suites";
import { toast, toastError } from "@/lib/client/toasts";
import { teacherText } from "@/lib/client/translations/classroom";
import { commonText } from "@/lib/client/translations/common";

const LIMITS = Object.keys(DEFAULT_LIMITS) as (keyof ClassLimits)[];
const SHIPPED_CHALLENGE = { en: "challenge", zh: "challenge-zh" };

export function LessonControl({ board: { id, step, follow } }: { board: Board }): ReactNode {
  const t = useText(teacherText);
  const [, setTeaching] = useTeaching();
  const lead = (): void => setTeaching(id);
  return (
    <Card title={t.lesson} lead={t.lessonLead}>
      <div className="flex flex-wrap gap-2">
        {step && (
          <Link href={stepPath(step)} onClick={lead} className={buttonClass({ look: "primary" })}>
            {t.backToStep(step.step + 1)}
          </Link>
        )}
        <Link href="/lessons" onClick={lead} className={buttonClass({ look: step ? "plain" : "primary" })}>
          {t.chooseLesson}
        </Link>
      </div>
      <Checkbox
        key={String(follow)}
        defaultChecked={follow}
        onChange={(event) => changeBoard(id, { follow: event.target.checked }).catch(toastError)}
      >
        {t.follow}
      </Checkbox>
    </Card>
  );
}

export function ChallengeControl({ board: { id, challenge } }: { board: Board }): ReactNode {
  const t = useText(teacherText);
  const suites = useSuites().data ?? [];
  const names = suites.map(({ name }) => name);
  const [chosen, setChosen] = useState(SHIPPED_CHALLENGE[useLocale()]);
  const suite = names.includes(chosen) ? chosen : names[0];
  const about = suites.find(({ name }) => name === (challenge?.suite ?? suite))?.description;
  const set = (name: string | null | undefined): Promise<void> =>
    changeBoard(id, { challenge: name }).catch(toastError);
  return (
    <Card
      title={t.challenge}
      lead={challenge ? t.running(challenge.suite, challenge.tests.length, challenge.hidden) : t.challengeLead}
    >
      {about && <p className="wrap-anywhere">{about}</p>}
      {challenge ? (
        <Button className="self-start" onClick={() => set(null)}>
          {t.closeChallenge}
        </Button>
      ) : (
        <div className="flex gap-2">
          <Select
            aria-label={t.suite}
            className="flex-1"
            value={suite}
            onChange={(event) => setChosen(event.target.value)}
          >
            {names.map((name) => (
              <option key={name}>{name}</option>
            ))}
          </Select>
          <Button disabled={!suite} onClick={() => set(suite)}>
            {t.setChallenge}
          </Button>
        </div>
      )}
    </Card>
  );
}

export function LimitsControl({ board: { id, limits, attachments } }: { board: Board }): ReactNode {
  const t = useText(teacherText);
  const common = useText(commonText);
  return (
    <Card title={t.limits}>
      <form
        className="grid grid-cols-2 items-end gap-3 sm:grid-cols-3 lg:grid-cols-6"
        onSubmit={(event) => {
          event.preventDefault();
          const form = new FormData(event.currentTarget);
          const next = Object.fromEntries(LIMITS.map((name) => [name, Number(form.get(name))]));
          changeBoard(id, { limits: next }).then(() => toast(t.limitsSaved), toastError);
        }}
      >
        {LIMITS.map((name) => (
          <Field key={name} label={t[name]}>
            {(control) => <Input {...control} name={name} type="number" min={0} required defaultValue={limits[name]} />}
          </Field>
        ))}
        <Button type="submit">{common.save}</Button>
      </form>
      <Checkbox
        key={String(attachments)}
        defaultChecked={attachments}
        onChange={(event) => changeBoard(id, { attachments: event.target.checked }).catch(toastError)}
      >
        {t.attachments}
      </Checkbox>
    </Card>
  );
}
