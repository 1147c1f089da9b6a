import type { CallRecord } from "@/lib/chat/steps";
import { type Bilingual, inLocale, type Locale } from "@/lib/text/locale";
import type { Cell } from "./experiments";
import { countMarks, type Mark, markOf } from "./tally";
import { raisedByLine } from "./tracing";

// What the screen showed beside a reply, as sentences for a handout.

export const callText = ({ call }: CallRecord): string => `${call.function.name}(${call.function.arguments})`;

function outcomeOf({ result }: CallRecord): Bilingual {
  if (!result) return ["It was not run.", "没有执行。"];
  const { status, content } = result;
  if (status === "ok") return [`Code ran it, and returned: ${content}`, `代码执行了它，返回：${content}`];
  if (status === "error") return [`Code could not run it: ${content}`, `代码无法执行：${content}`];
  return [`Code refused to run it: ${content}`, `代码拒绝执行：${content}`];
}

export function callNotes({ steps = [] }: Cell, isAboutTools: boolean, locale: Locale): string[] {
  const notes = steps
    .flatMap(({ calls }) => calls)
    .flatMap((record): Bilingual[] => [
      [`The model wrote a request: ${callText(record)}`, `模型写了一条调用请求：${callText(record)}`],
      outcomeOf(record),
    ]);
  if (isAboutTools && notes.length === 0)
    notes.push(["No request was written, so no code ran.", "模型没有写调用请求，所以没有执行任何代码。"]);
  return notes.map((note) => inLocale(note, locale));
}

export function tracingNotes({ tracing }: Cell, locale: Locale): string[] {
  if (!tracing?.scored) return [];
  const { model } = tracing.scored;
  const notes = raisedByLine(tracing).map(({ line, strong, faint }): Bilingual => {
    const english = [...strong, ...faint.map((phrase) => `${phrase} (a little)`)].join(", ");
    const chinese = [...strong, ...faint.map((phrase) => `${phrase}（略有）`)].join("、");
    if (!english) return [`No word was traced to “${line}”`, `没有词追溯到“${line}”`];
    return [`“${line}” raised: ${english}`, `“${line}”提升了：${chinese}`];
  });
  return [...notes, [`Scored by ${model}.`, `由 ${model} 打分。`] as const].map((note) => inLocale(note, locale));
}

const MARKS: Record<Mark, Bilingual> = {
  pass: ["Passed.", "通过。"],
  fail: ["Failed.", "未通过。"],
  open: ["Cut short, and not counted.", "被截断，未计入。"],
};

/** `column` is given with a column's last reply, which carries the count. */
export function tallyNotes(cell: Cell, column: readonly Cell[] | undefined, locale: Locale): string[] {
  const mark = markOf(cell);
  if (!mark) return [];
  const { pass, fail } = countMarks(column ?? []);
  const total: Bilingual = [
    `In this column, ${pass} of ${pass + fail} passed.`,
    `这一栏 ${pass + fail} 条中有 ${pass} 条通过。`,
  ];
  return [MARKS[mark], ...(pass + fail > 0 ? [total] : [])].map((note) => inLocale(note, locale));
}
