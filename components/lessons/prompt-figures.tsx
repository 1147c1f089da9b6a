import type { ReactNode } from "react";
import type { RequestEvent } from "@/lib/agent/events";
import { formatCount } from "@/lib/client/format";
import { compareRequests, sharedPart } from "@/lib/client/inspector/changes";
import { useText } from "@/lib/client/locale";
import { lessonText } from "@/lib/client/translations/lessons";
import { sectionText, sectionTitle } from "@/lib/client/translations/sections";
import { estimateTokens } from "@/lib/prompt/tokens";
import type { Cell } from "./experiments";

export function SectionTable({ request: { sections, tokens } }: { request: RequestEvent }): ReactNode {
  const t = useText(lessonText);
  const names = useText(sectionText);
  if (sections.length === 0) return null;
  return (
    <ol aria-label={t.sections} className="text-[0.8em]">
      {sections.map((section) => (
        <li key={section.id} className="flex gap-3">
          <span className="min-w-0 flex-1 truncate">{sectionTitle(section, names)}</span>
          <span className={section.stability === "stable" ? "text-system" : "text-warning"}>
            {t[section.stability]}
          </span>
          <span className="w-[3em] text-right text-muted tabular-nums">
            {formatCount(section.tokens, !tokens.exact)}
          </span>
        </li>
      ))}
    </ol>
  );
}

/** How much of the second request repeats the first, and how much of it the provider did reuse. */
export function SharedPrefix({ cell: { earlier, requests, usage } }: { cell: Cell }): ReactNode {
  const t = useText(lessonText);
  const later = requests?.[0];
  if (!earlier || !later) return null;
  const percent = Math.round(100 * sharedPart(later, compareRequests(earlier, later).prefix, estimateTokens));
  return (
    <div className="flex flex-col gap-[0.3em] tabular-nums">
      <div aria-hidden className="h-[0.6em] overflow-hidden rounded-full bg-line">
        <div className="h-full bg-system" style={{ width: `${percent}%` }} />
      </div>
      <p className="text-[0.85em]">{t.sharedPrefix(percent)}</p>
      {usage && (
        <p className="font-semibold">
          {usage.cached === null ? t.noCache : t.cached(formatCount(usage.cached), formatCount(usage.prompt))}
        </p>
      )}
    </div>
  );
}
