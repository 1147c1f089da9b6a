import { Check } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { Button } from "@/components/ui/button";
import { optionLetter } from "@/lib/classroom/types";
import { useText } from "@/lib/client/locale";
import { changeBoard, useBoard, useTeaching } from "@/lib/client/queries/classes";
import { leadTo } from "@/lib/client/queries/lead-step";
import { toastError } from "@/lib/client/toasts";
import { predictionText } from "@/lib/client/translations/classroom";
import { voteText } from "@/lib/client/translations/room";
import { isAt, useLedBoard, useVote, type VotePlace } from "./use-vote";

/** Makes the step on screen the current one of the class that this browser teaches, if there is one. */
export function useLeadClass(lesson: string, step: number): void {
  const [id] = useTeaching();
  const status = useBoard(id, true).data?.status;
  const isOn = status === "open" || status === "paused";
  useEffect(() => {
    if (id && isOn) void leadTo(id, { lesson, step });
  }, [id, isOn, lesson, step]);
}

interface PredictionProps extends VotePlace {
  question: string;
  options: readonly string[];
  /** It stands beside the result. */
  revealed?: boolean;
}

/** A choice for a learner or a student, and a live bar chart for a teacher with a class. Sized in em, for a projector. */
export function Prediction({ question, options, revealed, draft, ...at }: PredictionProps): ReactNode {
  const t = useText(predictionText);
  const words = useText(voteText);
  const board = useLedBoard();
  const { standing, chosen, choose } = useVote(at);
  // Shown too early, the bars would tell the undecided what to choose.
  const [wantsVotes, setWantsVotes] = useState(false);
  const showsVotes = wantsVotes || revealed;
  const votes =
    board && !draft && isAt(board.step, at) ? options.map((_, index) => board.predictions[index] ?? 0) : undefined;
  const total = votes?.reduce((sum, count) => sum + count, 0) ?? 0;
  const isCounted = chosen !== undefined && (standing === "open" || standing === "closed");
  const isShut = standing === "closed" || standing === "elsewhere";
  const note = {
    own: votes && board?.revealed && words.closed,
    private: words.forYou,
    open: undefined,
    closed: words.closed,
    elsewhere: words.elsewhere,
  }[standing];
  const reopen = (id: string): Promise<void> => changeBoard(id, { vote: { ...at, closed: false } }).catch(toastError);

  return (
    <fieldset className="flex min-w-0 flex-col gap-[0.5em]">
      <legend className="mb-[0.5em] font-semibold">{question}</legend>
      {options.map((option, index) => {
        const count = showsVotes ? votes?.[index] : undefined;
        return (
          <button
            key={option}
            type="button"
            aria-pressed={chosen === index}
            onClick={() => choose(index)}
            className={`relative isolate flex items-center gap-[0.7em] overflow-hidden rounded-xl border px-[0.9em] py-[0.55em] text-left aria-pressed:border-accent ${isShut ? "text-muted" : "bg-raised hover:border-line-strong"}`}
          >
            <span
              aria-hidden
              style={{ width: `${(100 * (count ?? 0)) / (total || 1)}%` }}
              className="absolute inset-y-0 left-0 -z-10 bg-accent/25 motion-safe:transition-[width]"
            />
            <span className="font-semibold">{optionLetter(index)}</span>
            <span className="wrap-anywhere flex-1">{option}</span>
            {chosen === index && <Check aria-hidden className="size-[1.1em] shrink-0 text-accent" />}
            {count !== undefined && (
              <span data-testid="votes" className="font-semibold tabular-nums">
                {count}
              </span>
            )}
          </button>
        );
      })}
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1 text-[0.85em] text-muted empty:hidden">
        {votes && <span role="status">{t.answers(total, board?.students.length ?? 0)}</span>}
        {votes && !showsVotes && (
          <Button small onClick={() => setWantsVotes(true)}>
            {t.showVotes}
          </Button>
        )}
        {isCounted && <span role="status">{t.sent}</span>}
        {note && <span role="status">{note}</span>}
        {votes && board?.revealed && !revealed && (
          <Button small onClick={() => reopen(board.id)}>
            {words.reopen}
          </Button>
        )}
      </div>
    </fieldset>
  );
}
