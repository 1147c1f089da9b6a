import { Check, X } from "lucide-react";
import type { ReactNode } from "react";
import { MarkedReply } from "@/components/rules/marked-reply";
import { useLocale, useText } from "@/lib/client/locale";
import { labText } from "@/lib/client/translations/lab";
import { excerptOf } from "@/lib/lab/excerpt";
import { caveatOn, describeCheck, describeStatus, errorOf, questionOf, reasonOf } from "@/lib/lab/labels";
import type { RunPlan, Trial } from "@/lib/lab/run-types";
import type { CheckResult, PastMessage } from "@/lib/lab/suite-types";

const EDGES: Partial<Record<Trial["status"], string>> = { pass: "border-l-success", fail: "border-l-danger" };

function CheckLine({ check, rule, children }: { check: CheckResult; rule?: string; children?: ReactNode }): ReactNode {
  const t = useText(labText);
  const locale = useLocale();
  const { pass } = check;
  const reason = reasonOf(check, locale);
  const Icon = pass ? Check : X;
  const caveat = caveatOn(check, locale);
  return (
    <li className={`flex gap-1.5 ${pass ? "text-success" : "text-danger"}`}>
      <Icon role="img" aria-label={pass ? t.passed : t.checkFailed} className="mt-[0.2em] size-[1.1em] shrink-0" />
      <span>
        {describeCheck(check, locale)}
        {reason && ` — ${reason}`}
        {caveat && <span className="ml-2 rounded bg-warning/10 px-1.5 py-0.5 text-warning">{caveat}</span>}
        {!pass && rule && <span className="block text-muted">{t.ofRule(rule)}</span>}
        {children}
      </span>
    </li>
  );
}

function Earlier({ history }: { history: PastMessage[] }): ReactNode {
  const t = useText(labText);
  return (
    <details className="text-[0.86em]">
      <summary className="w-fit rounded text-muted">{t.earlier(history.length)}</summary>
      {history.map(({ role, content }, at) => (
        <p key={at} dir="auto" className="whitespace-pre-wrap pt-1">
          <span className={`font-medium ${role === "user" ? "text-user" : "text-assistant"}`}>{t[role]} </span>
          {content}
        </p>
      ))}
    </details>
  );
}

interface ReplyViewProps {
  trial: Pick<Trial, "status" | "text" | "checks" | "round" | "ending" | "error" | "errorZh">;
  question: string;
  history?: PastMessage[];
  /** Keeps to the checks that failed, and to the part of a long reply that failed them. */
  brief?: boolean;
  ruleOf?(check: CheckResult): string | undefined;
  beside?(check: CheckResult): ReactNode;
}

export function ReplyView({ trial, question, history, brief, ruleOf, beside }: ReplyViewProps): ReactNode {
  const t = useText(labText);
  const locale = useLocale();
  const facts = [trial.round && t.inRound(trial.round), (!brief || trial.ending) && describeStatus(trial, locale)];
  return (
    <article
      // Lets the keyboard scroll a dialog that has no other stop.
      tabIndex={brief ? undefined : 0}
      className={`wrap-anywhere flex flex-col gap-1.5 rounded-xl border border-l-[3px] bg-raised p-3 ${EDGES[trial.status] ?? ""}`}
    >
      {history && <Earlier history={history} />}
      <p className="flex justify-between gap-3">
        <span dir="auto" className={`font-medium text-user ${brief ? "line-clamp-3" : ""}`}>
          {question}
        </span>
        <span className="max-w-1/2 shrink-0 text-right text-[0.86em] text-muted">
          {facts.filter(Boolean).join(" · ")}
        </span>
      </p>
      {trial.text.trim() ? (
        <MarkedReply {...(brief ? excerptOf(trial) : { text: trial.text, checks: trial.checks })} />
      ) : (
        !trial.error && <p className="text-muted">{t.blank}</p>
      )}
      {trial.error && <p className="text-danger">{errorOf(trial, locale)}</p>}
      <ul className="flex flex-col gap-1 text-[0.86em] empty:hidden">
        {trial.checks.map(
          (check, at) =>
            !(brief && check.pass) && (
              <CheckLine key={at} check={check} rule={ruleOf?.(check)}>
                {beside?.(check)}
              </CheckLine>
            ),
        )}
      </ul>
    </article>
  );
}

export function ReplyCard({ plan, trial, brief }: { plan: RunPlan; trial: Trial; brief?: boolean }): ReactNode {
  const test = trial.everyday ? undefined : plan.suite.tests[trial.question];
  const question = questionOf(plan, trial, useLocale());
  return (
    <ReplyView
      trial={trial}
      question={question}
      history={test?.history}
      brief={brief}
      ruleOf={({ rule }) => rule ?? test?.rule}
    />
  );
}
