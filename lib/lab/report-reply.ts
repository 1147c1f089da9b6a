import { inLocale, type Locale } from "@/lib/text/locale";
import { caveatOn, describeCheck, questionOf, reasonOf } from "./labels";
import { type Content, tag } from "./report-markup";
import type { RunPlan, Trial } from "./run-types";
import type { CheckResult } from "./suite-types";

// One reply in the HTML report.

export function markedText({ text, checks }: Trial): Content {
  const pieces: Content[] = [];
  let done = 0;
  for (const { from, to } of checks.flatMap(({ marks = [] }) => marks).sort((a, b) => a.from - b.from)) {
    if (to <= done) continue;
    const start = Math.max(done, from);
    pieces.push(text.slice(done, start), tag("mark", text.slice(start, to)));
    done = to;
  }
  return [pieces, text.slice(done)];
}

export function checkLines(checks: readonly CheckResult[], locale: Locale): Content {
  return checks.map((check) => {
    const words = [describeCheck(check, locale), reasonOf(check, locale), caveatOn(check, locale)]
      .filter(Boolean)
      .join(" · ");
    return check.pass ? tag("div.pass", "✓ ", words) : tag("div.fail", "✗ ", words);
  });
}

export function failure(plan: RunPlan, trial: Trial, locale: Locale): Content {
  const { round, checks } = trial;
  const failed = checks.filter(({ pass }) => !pass);
  const when = round && inLocale([` · round ${round}`, ` · 第 ${round} 轮`], locale);
  return tag(
    "article",
    tag("p", tag("strong", questionOf(plan, trial, locale)), when),
    tag("p", markedText(trial)),
    checkLines(failed, locale),
  );
}
