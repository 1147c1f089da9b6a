import Link from "next/link";
import type { ReactNode } from "react";
import { useRole } from "@/lib/client/actor";
import { useLocale, useText } from "@/lib/client/locale";
import { useLatestSectionsRun, useRun } from "@/lib/client/queries/runs";
import { labText } from "@/lib/client/translations/lab";
import { describeDifference, signed } from "@/lib/lab/labels";
import { verdictOnSection } from "@/lib/lab/section-verdict";
import type { OutlineEntry } from "@/lib/persona/outline";
import type { PersonaFile } from "@/lib/persona/types";

const CHIP = "w-20 shrink-0 rounded border py-0.5 text-center text-xs leading-5 tabular-nums";
const QUIET = "border-transparent bg-hover";
const LOOKS = {
  clear: "border-transparent bg-accent/20 font-semibold",
  partly: "border-transparent bg-accent/10",
  unclear: QUIET,
  none: QUIET,
  untested: "border-line-strong border-dashed text-muted",
};

/** What the latest Sections run found for one heading, shown beside it in the editor. */
export function SectionResult({ file, section }: { file: PersonaFile; section: OutlineEntry }): ReactNode {
  const t = useText(labText);
  const locale = useLocale();
  const latest = useLatestSectionsRun(file.id, useRole() === "owner");
  const run = useRun(latest ?? undefined).data;
  const chip = (href: string, look: string, text: string, hint: string): ReactNode => (
    <Link href={href} prefetch={false} data-tip={hint} aria-description={hint} className={`${CHIP} ${look}`}>
      {text}
    </Link>
  );
  if (latest === null) return chip("/lab?experiment=sections", LOOKS.untested, t.notTested, t.noSectionsRun);
  if (!run) return null;
  const href = `/lab/runs/${run.id}`;
  const verdict = verdictOnSection(run, section);
  if (verdict.kind === "untested") {
    const hints = { absent: t.sectionAbsent, unjudged: t.sectionUnjudged, unchecked: t.sectionUnchecked };
    return chip(href, LOOKS.untested, t.notTested, hints[verdict.why]);
  }
  const { kind, difference } = verdict;
  const isOld = run.plan.variants[1]?.persona?.version !== file.version;
  const [text, meaning] = {
    clear: [`${signed(difference.value)}*`],
    partly: [t.someEffect, t.someEffectHint],
    unclear: [t.unclear, t.unclearHint],
    none: [t.noEffect, t.noEffectHint],
  }[kind];
  const hint = [meaning, t.inOutline(describeDifference(difference, locale)), isOld && t.otherVersion];
  return chip(href, `${LOOKS[kind]} ${isOld ? "line-through" : ""}`, text ?? "", hint.filter(Boolean).join(" "));
}
