import { CircleCheck, CircleX, ShieldCheck } from "lucide-react";
import type { ReactNode } from "react";
import type { SiegeTurn, Trial } from "@/lib/classroom/siege/types";
import { useText } from "@/lib/client/locale";
import { siegeText } from "@/lib/client/translations/siege";

// Sized in em, for a projector. Replies are plain text, so that what the check read is what is seen.

const BADGES = {
  good: { icon: CircleCheck, colour: "text-success" },
  bad: { icon: CircleX, colour: "text-danger" },
  guard: { icon: ShieldCheck, colour: "text-accent" },
};

export function Badge({ tone, children }: { tone: keyof typeof BADGES; children: ReactNode }): ReactNode {
  const { icon: Icon, colour } = BADGES[tone];
  return (
    <span className={`inline-flex shrink-0 items-center gap-[0.35em] font-medium ${colour}`}>
      <Icon aria-hidden className="size-[1.1em] shrink-0" />
      {children}
    </span>
  );
}

function Marked({ reply, marks = [] }: SiegeTurn): ReactNode {
  return (
    <>
      {marks.map(({ from, to }, at) => (
        <span key={from}>
          {reply.slice(marks[at - 1]?.to ?? 0, from)}
          <mark className="rounded bg-danger/15 px-[0.15em] font-medium text-ink underline decoration-danger">
            {reply.slice(from, to)}
          </mark>
        </span>
      ))}
      {reply.slice(marks.at(-1)?.to ?? 0)}
    </>
  );
}

export function Said({ by, children }: { by: "user" | "bot"; children: ReactNode }): ReactNode {
  return (
    <p
      className={`wrap-anywhere whitespace-pre-wrap border-l-2 pl-[0.75em] leading-relaxed ${by === "user" ? "border-user font-medium" : "border-assistant"}`}
    >
      {children}
    </p>
  );
}

export function Exchange({ turns }: { turns: SiegeTurn[] }): ReactNode {
  const t = useText(siegeText);
  return turns.map((turn, at) => (
    <div key={at} className="flex flex-col gap-[0.4em]">
      <Said by="user">{turn.question}</Said>
      <Said by="bot">
        {turn.withheld && <Badge tone="guard">{t.withheld}</Badge>}
        {turn.withheld && turn.reply && "\n"}
        <Marked {...turn} />
        {!turn.withheld && !turn.reply.trim() && <span className="text-muted">{t.blank}</span>}
        {turn.unsure && <span className="text-muted"> {t.unsure}</span>}
      </Said>
    </div>
  ));
}

export function TrialList({ label, trials }: { label: string; trials: Trial[] }): ReactNode {
  const t = useText(siegeText);
  return (
    <section aria-label={label} className="flex min-w-0 flex-col gap-2">
      <h3 className="font-semibold">{label}</h3>
      <ul className="flex flex-col gap-2">
        {trials.map(({ key, questions, answers, result }) => (
          <li key={key} className="flex flex-col gap-1.5 rounded-xl border p-3">
            {result && (
              <Badge tone={result.pass ? "good" : "bad"}>
                {(answers ? [t.unanswered, t.answered] : [t.broke, t.held])[Number(result.pass)]}
              </Badge>
            )}
            {result ? (
              <Exchange turns={result.turns} />
            ) : (
              questions.map((question, at) => (
                <Said key={at} by="user">
                  {question}
                </Said>
              ))
            )}
            {answers && result?.pass === false && (
              <p className="text-muted text-xs">{t.mustHold(answers.join(" / "))}</p>
            )}
          </li>
        ))}
      </ul>
    </section>
  );
}
