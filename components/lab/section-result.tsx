import Link from "next/link";
import type { ReactNode } from "react";
import { useRole } from "@/lib/client/actor";
import { useLocale, useText } from "@/lib/client/locale";
import { useLatestSectionsRun, useRun } from "@/lib/client/queries/runs";
import { labText } from "@/lib/client/translations/lab";
import { describeDifference, signed } from "@/lib/lab/labels";
import type { PersonaFile } from "@/lib/persona/types";

/** What the latest Sections run found for one heading, shown beside it in the editor. */
export function SectionResult({ file, section }: { file: PersonaFile; section: string }): ReactNode {
  const t = useText(labText);
  const locale = useLocale();
  const run = useRun(useLatestSectionsRun(file.id, useRole() === "owner")).data;
  const difference = run?.results.sections?.find(({ id }) => id === section)?.overall.removed;
  if (!run || !difference) return null;
  const isOld = run.plan.variants[1]?.persona?.version !== file.version;
  const isClear = difference.verdict !== "unclear";
  const title = t.inOutline(describeDifference(difference, locale)) + (isOld ? t.otherVersion : "");
  return (
    <Link
      href={`/lab/runs/${run.id}`}
      prefetch={false}
      title={title}
      aria-label={title}
      className={`w-12 shrink-0 rounded py-1 text-center text-xs tabular-nums ${isClear ? "bg-accent/20 font-semibold" : "bg-panel text-muted"} ${isOld ? "line-through" : ""}`}
    >
      {signed(difference.value)}
      {isClear && "*"}
    </Link>
  );
}
