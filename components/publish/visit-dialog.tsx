import { Check, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { WrongDialog } from "@/components/rules/wrong-dialog";
import { Button } from "@/components/ui/button";
import { Confirm } from "@/components/ui/confirm";
import { Dialog } from "@/components/ui/dialog";
import { Loaded } from "@/components/ui/loaded";
import { Notice } from "@/components/ui/notice";
import { toWireError } from "@/lib/client/api";
import { useText } from "@/lib/client/locale";
import { deleteVisits, historyBefore, isSpoken, markSeen, useVisit } from "@/lib/client/queries/visits";
import { toastError } from "@/lib/client/toasts";
import { visitsText } from "@/lib/client/translations/visits";
import { TURNS_PER_PAGE, type VisitDetail } from "@/lib/publish/author-types";
import type { PublicationView } from "@/lib/publish/types";
import { type Objection, TurnView } from "./turn-view";

interface VisitProps {
  view: PublicationView;
  id: string;
  onClose(): void;
}

type ContentsProps = VisitProps & { detail: VisitDetail; onFrom(turn?: number): void };

function Contents({ view, id, detail: { visit, turns }, onFrom, onClose }: ContentsProps): ReactNode {
  const t = useText(visitsText);
  const [isAsking, setAsking] = useState(false);
  const [objection, setObjection] = useState<Objection>();
  const [first, last] = [turns[0]?.number ?? 1, turns.at(-1)?.number ?? 0];
  const { persona } = view;
  const see = (): Promise<void> => {
    // A long conversation moves on to its next flag.
    onFrom(undefined);
    const flagged = turns.filter(({ isFlagged }) => isFlagged).map(({ number }) => number);
    return markSeen(view.id, { visit: id, turns: flagged }).catch(toastError);
  };
  return (
    <>
      <div className="flex min-h-0 flex-1 flex-col gap-4 overflow-y-auto p-4 *:shrink-0">
        {persona === null && <Notice>{t.noPersona}</Notice>}
        {first > 1 && <Button onClick={() => onFrom(Math.max(1, first - TURNS_PER_PAGE))}>{t.earlier}</Button>}
        {turns.map((turn) => (
          <TurnView
            key={turn.number}
            turn={turn}
            name={view.releases.find(({ number }) => number === turn.release)?.name}
            isFocus={turn.number === visit.focus && visit.thumbsDown + visit.held > 0}
            onWrong={persona === null ? undefined : setObjection}
          />
        ))}
        {last < visit.turns && <Button onClick={() => onFrom(last + 1)}>{t.later}</Button>}
      </div>
      <div className="flex shrink-0 flex-wrap justify-between gap-2 border-t p-3">
        <Button small look="danger" icon={Trash2} onClick={() => setAsking(true)}>
          {t.deleteOne}
        </Button>
        {visit.thumbsDown + visit.held > 0 && (
          <Button small icon={Check} disabled={!visit.isFlagged} onClick={see}>
            {t.markSeen}
          </Button>
        )}
      </div>
      {isAsking && (
        <Confirm
          action={t.deleteOne}
          warning={t.deleteOneWarning}
          onConfirm={() => deleteVisits(view.id, id).then(onClose)}
          onClose={() => setAsking(false)}
        />
      )}
      {objection && persona !== null && (
        <WrongDialog
          persona={persona}
          reply={objection.reply}
          question={objection.turn.question}
          rule={objection.rule}
          note={objection.turn.before?.every(isSpoken) === false ? `${t.outlives} ${t.spokenOnly}` : t.outlives}
          loadExchange={async () => ({
            question: objection.turn.question,
            history: await historyBefore(view.id, id, objection.turn),
          })}
          onClose={() => setObjection(undefined)}
        />
      )}
    </>
  );
}

export function VisitDialog(props: VisitProps): ReactNode {
  const t = useText(visitsText);
  const [from, setFrom] = useState<number>();
  const query = useVisit(props.view.id, props.id, from);
  const { data, error } = query;
  const title = [t.conversation, data && t[data.visit.via], data?.visit.label].filter(Boolean).join(" · ");
  return (
    <Dialog title={title} shape="right" onClose={props.onClose}>
      {error && (!data || toWireError(error).code === "not_found") ? (
        <Notice tone="error" className="m-4">
          {error.message}
        </Notice>
      ) : (
        <Loaded query={query}>
          {(detail) => <Contents key={detail.turns[0]?.number} {...props} detail={detail} onFrom={setFrom} />}
        </Loaded>
      )}
    </Dialog>
  );
}
