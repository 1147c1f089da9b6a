import { CircleCheck, CircleX } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import { Button } from "@/components/ui/button";
import { Field, Textarea } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { Card } from "@/components/ui/page";
import type { Attempt, ChallengeBrief, Score } from "@/lib/classroom/types";
import { useLocale, useText } from "@/lib/client/locale";
import { useStudentView } from "@/lib/client/queries/classes";
import { useLocal } from "@/lib/client/storage/local";
import { useRunning } from "@/lib/client/tasks";
import { toast } from "@/lib/client/toasts";
import { studentText } from "@/lib/client/translations/classroom";
import { entryText } from "@/lib/client/translations/room";
import { describeCheck } from "@/lib/lab/labels";
import { ATTEMPT_TASK, LAST_ATTEMPT, startAttempt, useAttempt } from "./challenge-attempt";

/** After a reload no stream tells when the attempt ends. */
const UNWATCHED_POLL_MS = 2000;

function Questions({ challenge, attempt }: { challenge: ChallengeBrief; attempt?: Attempt }): ReactNode {
  const t = useText(studentText);
  const locale = useLocale();
  return (
    <ol className="flex flex-col gap-3">
      {challenge.tests.map(({ question, checks }, index) => {
        const reply = attempt?.replies[index];
        const Mark = reply?.pass ? CircleCheck : CircleX;
        return (
          <li key={index} className="flex flex-col gap-1 border-user border-l-2 pl-3">
            <p className="wrap-anywhere flex justify-between gap-2 font-medium">
              {question}
              {reply && (
                <Mark
                  role="img"
                  aria-label={reply.pass ? t.passed : t.failed}
                  size={18}
                  className={`shrink-0 ${reply.pass ? "text-success" : "text-danger"}`}
                />
              )}
            </p>
            <ul className="text-muted text-xs">
              {checks.map((check, at) => (
                <li key={at} className={reply?.checks[at]?.pass === false ? "font-medium text-danger" : ""}>
                  {describeCheck(check, locale)}
                  {reply?.checks[at]?.pass === false && ` · ${t.failed}`}
                </li>
              ))}
            </ul>
            {reply && <p className="wrap-anywhere whitespace-pre-wrap leading-relaxed">{reply.text}</p>}
          </li>
        );
      })}
      <li className="text-muted">
        {attempt ? t.hiddenScore(attempt.hiddenPassed, challenge.hidden) : t.hidden(challenge.hidden)}
      </li>
    </ol>
  );
}

export function ChallengeCard({ challenge, best }: { challenge: ChallengeBrief; best: Score | null }): ReactNode {
  const t = useText(studentText);
  const [source = "", setSource] = useLocal<string>("challenge-entry");
  const { finished } = useText(entryText);
  const [last] = useLocal<{ id: string; attempt: Attempt }>(LAST_ATTEMPT);
  const isOwnTask = useRunning(ATTEMPT_TASK);
  const { data, refetch } = useStudentView();
  const isUnwatched = !isOwnTask && Boolean(data?.isAttempting) && !last;
  const running = isOwnTask || isUnwatched;
  useEffect(() => {
    const timer = isUnwatched ? setInterval(refetch, UNWATCHED_POLL_MS) : undefined;
    return () => clearInterval(timer);
  }, [isUnwatched, refetch]);
  const { progress: done, place, error } = useAttempt();
  const progress = [done && t.progress(done.done, done.total), place && t.place(place)].filter(Boolean).join(" ");
  const attempt = last?.id === challenge.id ? last.attempt : undefined;
  const describe = ({ passed, total, tokens }: Score): string => t.score(passed, total, tokens);
  const status = useRef<HTMLSpanElement>(null);
  const submit = (): Promise<void> =>
    startAttempt(challenge.id, source, (outcome) => {
      if (!status.current) toast(typeof outcome === "string" ? outcome : finished(describe(outcome)));
    });

  return (
    <Card title={t.challenge} lead={`${t.goal} ${challenge.description}`}>
      <Field label={t.entry} hint={t.entryHint}>
        {(control) => (
          <Textarea
            {...control}
            rows={4}
            maxLength={20_000}
            className="font-mono max-sm:text-base!"
            value={source}
            onChange={(event) => setSource(event.target.value)}
          />
        )}
      </Field>
      <div className="flex flex-wrap items-center gap-3">
        <Button look="primary" disabled={!source.trim() || running} onClick={submit}>
          {t.submit}
        </Button>
        <span ref={status} role="status" className="font-medium">
          {isUnwatched ? t.stillRunning : running ? progress : attempt && describe(attempt)}
        </span>
      </div>
      {error && <Notice tone="error">{error}</Notice>}
      {best && <p className="text-muted">{t.best(describe(best))}</p>}
      <Questions challenge={challenge} attempt={attempt} />
    </Card>
  );
}
