import type { ReactNode } from "react";
import type { CheckResult } from "@/lib/lab/suite-types";

// Underlined too, so that the mark does not rest on colour.
const MARK = "rounded-sm bg-danger/15 text-inherit underline decoration-danger decoration-wavy underline-offset-3";

/** A reply as plain text, with the words for which it failed its checks marked. */
export function MarkedReply({ text, checks }: { text: string; checks: readonly CheckResult[] }): ReactNode {
  const spans = checks.flatMap(({ marks = [] }) => marks).sort((a, b) => a.from - b.from);
  const pieces: ReactNode[] = [];
  let done = 0;
  for (const { from, to } of spans) {
    if (to <= done) continue;
    pieces.push(
      text.slice(done, Math.max(done, from)),
      <mark key={to} className={MARK}>
        {text.slice(Math.max(done, from), to)}
      </mark>,
    );
    done = to;
  }
  return (
    <p dir="auto" className="wrap-anywhere whitespace-pre-wrap leading-relaxed">
      {pieces}
      {text.slice(done)}
    </p>
  );
}
