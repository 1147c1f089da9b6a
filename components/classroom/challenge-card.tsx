import { CircleCheck, CircleX } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Field, Textarea } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { Card } from "@/components/ui/page";
import type { ChallengeEvent } from "@/lib/classroom/challenge";
import type { Attempt, ChallengeBrief, Score } from "@/lib/classroom/types";
import { ApiError, apiEvents, offline, toWireError } from "@/lib/client/api";
import { formatCount } from "@/lib/client/format";
import { useLocale, useText } from "@/lib/client/locale";
import { getQueryClient } from "@/lib/client/queries/client";
import { useLocal } from "@/lib/client/storage/local";
import { runTask, useRunning, useScreenTask } from "@/lib/client/tasks";
import { studentText } from "@/lib/client/translations/classroom";
import type { WireError } from "@/lib/errors";
import { describeCheck } from "@/lib/lab/labels";
import { estimateTokens } from "@/lib/prompt/tokens";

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
  const [last, setLast] = useLocal<{ id: string; attempt: Attempt }>("challenge-attempt");
  const task = useScreenTask();
  const running = useRunning(task);
  const [progress, setProgress] = useState("");
  const [error, setError] = useState<string>();
  const attempt = last?.id === challenge.id ? last.attempt : undefined;
  const describe = ({ passed, total, tokens }: Score): string => t.score(passed, total, tokens);

  async function tryEntry(signal: AbortSignal): Promise<void> {
    let done = "";
    for await (const event of apiEvents<ChallengeEvent | ({ type: "error" } & WireError)>("/api/class/challenge", {
      body: { source },
      signal,
    })) {
      if (event.type === "error") throw new ApiError(event);
      if (event.type === "attempt") return setLast({ id: challenge.id, attempt: event });
      if (event.type === "progress") done = t.progress(event.done, event.total);
      setProgress(event.type === "status" && event.phase === "queue" ? `${done} ${t.place(event.position)}` : done);
    }
    throw offline();
  }
  async function submit(): Promise<void> {
    setError(undefined);
    await runTask(task, tryEntry).catch((thrown: unknown) => setError(toWireError(thrown).message));
    getQueryClient().invalidateQueries({ queryKey: ["class"] });
  }

  return (
    <Card title={t.challenge} lead={`${t.goal} ${challenge.description}`}>
      <Field label={t.entry} hint={t.entryHint(formatCount(estimateTokens(source), true))}>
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
        <span role="status" className="font-medium">
          {running ? progress : attempt && describe(attempt)}
        </span>
      </div>
      {error && <Notice tone="error">{error}</Notice>}
      {best && <p className="text-muted">{t.best(describe(best))}</p>}
      <Questions challenge={challenge} attempt={attempt} />
    </Card>
  );
}
