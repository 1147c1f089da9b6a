import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Play } from "lucide-react";
import type { MouseEvent, ReactNode } from "react";
import { Button } from "@/components/ui/button";
import type { Column } from "@/lib/chat/comparison";
import { askStandard, runStandardQuestions } from "@/lib/client/compare/ask";
import { questionsFor } from "@/lib/client/compare/questions";
import { useLocale, useText } from "@/lib/client/locale";
import { findPersona, usePersonas } from "@/lib/client/queries/personas";
import { compareText } from "@/lib/client/translations/compare";
import { ColumnCards } from "./column-settings";

/** After Clear, the region is still scrolled as far as the rows were. */
const showTop = (element: HTMLElement | null): void => void element?.scrollIntoView({ block: "start" });

/** What an empty comparison shows: its columns, and questions to start with. */
export function Invitation({ columns }: { columns: readonly Column[] }): ReactNode {
  const t = useText(compareText);
  const locale = useLocale();
  const starters = findPersona(usePersonas().data, columns.findLast((one) => one.personaId)?.personaId)?.starters;
  const { data: questions = [] } = useQuery({
    queryKey: ["standard-questions", columns, starters, locale],
    queryFn: () => questionsFor(columns, locale),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const start = (run: () => unknown) => (event: MouseEvent) => {
    // The button is about to go, so the keyboard moves to the results around it.
    event.currentTarget.closest("section")?.focus();
    run();
  };
  return (
    // As an article, it keeps its top in view: the region around it follows no further than that.
    <article
      ref={showTop}
      className="@container mx-auto flex w-full max-w-[56em] scroll-mt-8 flex-col gap-[1.6em] sm:py-[1.5em]"
    >
      <div>
        <h2 className="font-semibold text-[1.5em] leading-tight tracking-tight">{t.heading}</h2>
        <p className="mt-[0.4em] text-muted leading-relaxed">{t.lead}</p>
      </div>
      <ColumnCards columns={columns} />
      <div className="flex flex-col gap-[0.6em]">
        <div className="flex flex-wrap items-center justify-between gap-2">
          <h3 className="font-semibold">{t.standardShort}</h3>
          <Button look="primary" icon={Play} onClick={start(() => runStandardQuestions(locale))}>
            {t.standard}
          </Button>
        </div>
        <ol className="-mx-3">
          {questions.map((question) => (
            <li key={question.focus}>
              <button
                type="button"
                onClick={start(() => askStandard(question))}
                className="w-full rounded-xl px-3 py-2 text-start hover:bg-hover"
              >
                <span className="wrap-anywhere block">{question.text}</span>
                <span className="text-[0.87em] text-muted">{t.lookAt + t[question.focus]}</span>
              </button>
            </li>
          ))}
        </ol>
      </div>
    </article>
  );
}
