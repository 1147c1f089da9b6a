import { GraduationCap } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "@/components/ui/button";
import type { Row } from "@/lib/chat/comparison";
import { useRole } from "@/lib/client/actor";
import { offline } from "@/lib/client/api";
import { useLocale, useText } from "@/lib/client/locale";
import { useGo } from "@/lib/client/navigation";
import { appendStep, editorHref } from "@/lib/client/queries/lesson-files";
import { toastError } from "@/lib/client/toasts";
import { ownLessonText } from "@/lib/client/translations/lesson-editor";

const LESSON = "my-comparisons";

/** Saves a row as a step of the lesson that collects them, and opens it in the editor. */
export function MakeStep({ row, disabled }: { row: Row; disabled: boolean }): ReactNode {
  const t = useText(ownLessonText);
  const locale = useLocale();
  const go = useGo();
  const make = async (): Promise<void> => {
    const { stepFromRow } = await import("@/lib/classroom/own-lessons/from-comparison").catch(() =>
      Promise.reject(offline()),
    );
    const step = stepFromRow(row, locale);
    const { index } = await appendStep(LESSON, { step, title: t.comparisons, summary: t.comparisonsSummary });
    await go(`${editorHref(LESSON)}?step=${index + 1}`);
  };
  if (useRole() !== "owner") return null;
  return (
    <IconButton
      small
      icon={GraduationCap}
      label={t.makeStep}
      className="in-data-presenting:hidden"
      disabled={disabled}
      onClick={() => make().catch(toastError)}
    />
  );
}
