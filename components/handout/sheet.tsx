// biome-ignore-all lint/suspicious/noArrayIndexKey: these lists are drawn once.
import "./handout.css";
import type { ReactNode } from "react";
import { Markdown } from "@/components/markdown/markdown";
import type { Handout } from "@/lib/classroom/handout/types";
import type { SiegeRecord } from "@/lib/classroom/siege/record";
import { languageTag } from "@/lib/client/appearance";
import { useLocale, useText } from "@/lib/client/locale";
import { handoutText } from "@/lib/client/translations/handout";
import { Card, Rows, Takeaways, Title, Typed } from "./parts";
import { StepSheet } from "./step-sheet";

function Heading({ handout: { title, summary, room } }: { handout: Handout }): ReactNode {
  const t = useText(handoutText);
  const day = new Date(room?.startedAt ?? Date.now()).toLocaleDateString(languageTag(useLocale()), {
    dateStyle: "long",
  });
  const facts = [
    t.handout,
    room && room.title !== title && t.ofClass(room.title),
    day,
    room?.students && t.students(room.students),
  ];
  return (
    <header>
      <h1 dir="auto">{title}</h1>
      {summary && <p>{summary}</p>}
      <p className="handout-aside">{facts.filter(Boolean).join(" · ")}</p>
    </header>
  );
}

function SiegeSheet({ siege: { title, rule, summary, breaches, takeaways } }: { siege: SiegeRecord }): ReactNode {
  const t = useText(handoutText);
  return (
    <section>
      <Title above={t.siege} text={title} />
      <div className="handout-asked">
        <h3 className="handout-label">{t.rule}</h3>
        <Typed text={rule} />
      </div>
      {summary.length > 0 && <Typed text={summary.join("\n")} />}
      {breaches.map(({ nickname, model, turns }, at) => (
        <Card key={at} title={[t.breach(at + 1), nickname].filter(Boolean).join(" · ")} model={model}>
          <Rows
            rows={turns.flatMap(({ question, reply }) => [
              [t.attack, <Typed key="attack" text={question} />],
              [t.reply, reply.trim() ? <Markdown key="reply" text={reply} /> : t.noText],
            ])}
          />
        </Card>
      ))}
      {breaches.length === 0 && <p className="handout-aside">{t.noBreaches}</p>}
      <Takeaways texts={takeaways} />
    </section>
  );
}

function Names({ names }: { names: readonly string[] }): ReactNode {
  return (
    <section>
      <Title text={useText(handoutText).tookPart} />
      <p>{names.map((name, at) => [at > 0 && " · ", <bdi key={at}>{name}</bdi>])}</p>
    </section>
  );
}

/** A siege stands before the first step that the class reached after it began. */
export function Sheet({ handout }: { handout: Handout }): ReactNode {
  const { title, room, steps, sieges } = handout;
  const parts = [
    ...steps.map((step, at) => {
      const namesLesson = step.lessonTitle !== (steps[at - 1]?.lessonTitle ?? title);
      const part = <StepSheet key={at} step={step} number={at + 1} namesLesson={namesLesson} />;
      return { time: step.reachedAt ?? 0, part };
    }),
    ...sieges.map((siege, at) => ({ time: siege.startedAt, part: <SiegeSheet key={`siege ${at}`} siege={siege} /> })),
  ];
  return (
    <main className="handout">
      <Heading handout={handout} />
      {parts.sort((a, b) => a.time - b.time).map(({ part }) => part)}
      {room?.names?.length ? <Names names={room.names} /> : null}
    </main>
  );
}
