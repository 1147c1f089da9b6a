import type { ReactNode } from "react";
import { ReplyView } from "@/components/lab/reply-card";
import { Button } from "@/components/ui/button";
import { useText } from "@/lib/client/locale";
import { giveVerdict } from "@/lib/client/queries/rules";
import { toastError } from "@/lib/client/toasts";
import { rulesText } from "@/lib/client/translations/rules";
import type { Shown, SideBySide } from "@/lib/lab/rules/report-types";
import { type CheckResult, isAsk } from "@/lib/lab/suite-types";

function VerdictButtons({ run, reply, result }: { run: string; reply: Shown; result: CheckResult }): ReactNode {
  const t = useText(rulesText);
  const say = (pass: boolean): Promise<void> => giveVerdict(run, reply, result.value, pass).catch(toastError);
  return (
    <span className="flex gap-1.5 pt-1 text-ink">
      {!result.byAuthor && (
        <Button small onClick={() => say(result.pass)}>
          {t.agree}
        </Button>
      )}
      <Button small look={result.byAuthor ? "quiet" : "plain"} onClick={() => say(!result.pass)}>
        {result.byAuthor ? t.reverse : t.disagree}
      </Button>
    </span>
  );
}

/** With `run`, the author can answer the judge's verdicts on it. */
export function ShownReply({ run, reply }: { run?: string; reply: Shown }): ReactNode {
  return (
    <ReplyView
      trial={reply}
      question={reply.asked}
      history={reply.history}
      beside={(result) =>
        run && isAsk(result) && reply.text.trim() && <VerdictButtons run={run} reply={reply} result={result} />
      }
    />
  );
}

export function BeforeAndAfter({ run, pair }: { run: string; pair: SideBySide }): ReactNode {
  const t = useText(rulesText);
  return (
    <div data-testid="before-and-after" className="flex flex-col gap-1.5">
      <p dir="auto" className="wrap-anywhere font-medium text-user">
        {pair.after.asked}
      </p>
      <div className="grid grid-cols-2 gap-2 text-[0.93em]">
        {(["before", "after"] as const).map((side) => (
          <div key={side} className="grid min-w-0">
            <ShownReply
              run={side === "after" ? run : undefined}
              reply={{ ...pair[side], asked: t[side], history: undefined }}
            />
          </div>
        ))}
      </div>
    </div>
  );
}
