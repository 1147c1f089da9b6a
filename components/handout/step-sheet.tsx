// biome-ignore-all lint/suspicious/noArrayIndexKey: these lists are drawn once.
import { Fragment, type ReactNode } from "react";
import { Markdown } from "@/components/markdown/markdown";
import type { HandoutStep, SeenRun } from "@/lib/classroom/handout/types";
import { optionLetter } from "@/lib/classroom/types";
import { useText } from "@/lib/client/locale";
import { handoutText } from "@/lib/client/translations/handout";
import { Card, Rows, Takeaways, Title, Typed } from "./parts";

function Question({ step: { prediction, votes } }: { step: HandoutStep }): ReactNode {
  const t = useText(handoutText);
  if (!prediction) return null;
  const counts = Array.isArray(votes) ? votes : [];
  const total = counts.reduce((sum, count) => sum + count, 0);
  const share = (at: number): string => `${Math.round((100 * (counts[at] ?? 0)) / total)}%`;
  return (
    <div className="handout-votes">
      <b>{prediction.question}</b>
      <table>
        <tbody>
          {prediction.options.map((option, at) => (
            <tr key={at}>
              <th scope="row">{optionLetter(at)}</th>
              <td>{option}</td>
              {total > 0 && (
                <>
                  <td>
                    <svg aria-hidden>
                      <rect width="100%" height="100%" fill="none" stroke="#888" />
                      <rect width={share(at)} height="100%" fill="#222" />
                    </svg>
                  </td>
                  <td className="handout-figure">
                    <b>{counts[at]}</b>
                  </td>
                  <td className="handout-figure">{share(at)}</td>
                </>
              )}
            </tr>
          ))}
        </tbody>
      </table>
      {votes && <p className="handout-aside">{votes === "mixed" ? t.mixed : t.votes(total)}</p>}
    </div>
  );
}

function Run({ run: { replies, omitted }, title }: { run: SeenRun; title: string }): ReactNode {
  const t = useText(handoutText);
  return (
    <div className="handout-group">
      <h3 className="handout-label">{title}</h3>
      {replies.map(({ label, question, text, model, note }, at) => (
        <Fragment key={at}>
          {question && question !== replies[at - 1]?.question && (
            <div className="handout-asked">
              <Rows rows={[[t.question, <Typed key="asked" text={question} />]]} />
            </div>
          )}
          <Card title={label} model={model}>
            {text.trim() && <Markdown text={text} />}
            {(note || !text.trim()) && <p className="handout-aside handout-typed">{note || t.noText}</p>}
          </Card>
        </Fragment>
      ))}
      {omitted > 0 && <p className="handout-aside">{t.omitted(omitted)}</p>}
    </div>
  );
}

function Experiment({ step: { experiment, runs } }: { step: HandoutStep }): ReactNode {
  const t = useText(handoutText);
  if (!experiment) return null;
  const { prompts, question } = experiment;
  const isAskedBelow = runs.some(({ replies }) => replies.some((reply) => reply.question === question));
  const rows = [...prompts, ...(question && !isAskedBelow ? [{ label: t.question, text: question }] : [])];
  return (
    <>
      {rows.length > 0 && (
        <div>
          <h3 className="handout-label">{t.asWritten}</h3>
          <Rows rows={rows.map(({ label, text }) => [label, text ? <Typed key="text" text={text} /> : t.noPrompt])} />
        </div>
      )}
      {runs.map((run, at) => (
        <Run key={at} run={run} title={runs.length > 1 ? t.seenIn(at + 1, runs.length) : t.seen} />
      ))}
      {runs.length === 0 && <p className="handout-aside">{t.notRun}</p>}
    </>
  );
}

interface StepSheetProps {
  step: HandoutStep;
  number: number;
  /** Its lesson is not that of the step before. */
  namesLesson: boolean;
}

export function StepSheet({ step, number, namesLesson }: StepSheetProps): ReactNode {
  return (
    <section>
      <div className="handout-group handout-opening">
        <Title above={namesLesson ? step.lessonTitle : undefined} text={`${number}. ${step.title}`} />
        {step.explanation && <Markdown text={step.explanation} />}
        <Question step={step} />
      </div>
      <Experiment step={step} />
      <Takeaways texts={step.takeaway ? [step.takeaway] : []} />
    </section>
  );
}
