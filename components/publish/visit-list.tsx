import { MessagesSquare } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Confirm } from "@/components/ui/confirm";
import { Empty } from "@/components/ui/empty";
import { Loaded } from "@/components/ui/loaded";
import { formatCount } from "@/lib/client/format";
import { useLocale, useText } from "@/lib/client/locale";
import { deleteVisits, markSeen, useVisits } from "@/lib/client/queries/visits";
import { toastError } from "@/lib/client/toasts";
import { publishText } from "@/lib/client/translations/publish";
import { visitsText } from "@/lib/client/translations/visits";
import { VISITS_PER_PAGE, type VisitSummary, type VisitList as Visits } from "@/lib/publish/author-types";
import { Flag } from "./flag";
import { formatMinute } from "./wording";

function Row({ visit, onOpen }: { visit: VisitSummary; onOpen(): void }): ReactNode {
  const t = useText(visitsText);
  const { excerpt, via, label, turns, lastAt, thumbsDown, held, isFlagged } = visit;
  const facts = [t[via], label, t.turns(turns), formatMinute(lastAt, useLocale())];
  return (
    <li>
      <button
        type="button"
        aria-haspopup="dialog"
        className="flex w-full flex-col gap-1 p-3 text-left -outline-offset-2 hover:bg-hover sm:px-4"
        onClick={onOpen}
      >
        <bdi className={`wrap-anywhere line-clamp-2 ${isFlagged ? "font-medium" : ""}`}>{excerpt || t.blank}</bdi>
        <span className="flex flex-wrap gap-x-3 gap-y-1">
          <Flag kind="thumbsDown" count={thumbsDown} isUnseen={isFlagged} />
          <Flag kind="held" count={held} isUnseen={isFlagged} />
          <span className="wrap-anywhere text-muted text-xs">{facts.filter(Boolean).join(" · ")}</span>
        </span>
      </button>
    </li>
  );
}

interface ListProps {
  publication: string;
  page: number;
  onPage(page: number): void;
  onOpen(visit: string): void;
}

function Contents({ list, publication, onPage, onOpen }: ListProps & { list: Visits }): ReactNode {
  const t = useText(visitsText);
  const { conversations, toLookAt } = useText(publishText);
  const [isAsking, setAsking] = useState(false);
  const { visits, total, flagged, page } = list;
  const pages = Math.ceil(total / VISITS_PER_PAGE);
  if (total === 0) return <Empty icon={MessagesSquare}>{t.empty}</Empty>;
  return (
    <div className="flex flex-col gap-3">
      <div className="flex min-h-7 flex-wrap items-center gap-x-3 gap-y-1">
        <span className="font-medium">{conversations(formatCount(total))}</span>
        {flagged > 0 && (
          <>
            <span className="font-medium text-danger">{toLookAt(formatCount(flagged))}</span>
            <Button small look="quiet" className="ml-auto" onClick={() => markSeen(publication, {}).catch(toastError)}>
              {t.markAllSeen}
            </Button>
          </>
        )}
      </div>
      <ul aria-label={t.plainTitle} className="divide-y overflow-hidden rounded-2xl border bg-raised">
        {visits.map((visit) => (
          <Row key={visit.id} visit={visit} onOpen={() => onOpen(visit.id)} />
        ))}
      </ul>
      {pages > 1 && (
        <nav aria-label={t.pages} className="flex items-center justify-center gap-3">
          <Button small data-repeats disabled={page === 1} onClick={() => onPage(page - 1)}>
            {t.previous}
          </Button>
          <span role="status" className="text-muted text-xs tabular-nums">
            {t.pageOf(page, pages)}
          </span>
          <Button small data-repeats disabled={page === pages} onClick={() => onPage(page + 1)}>
            {t.next}
          </Button>
        </nav>
      )}
      <Button look="danger" className="mt-3 self-start" onClick={() => setAsking(true)}>
        {t.deleteAll}
      </Button>
      {isAsking && (
        <Confirm
          action={t.deleteAll}
          warning={t.deleteAllWarning}
          onConfirm={() => deleteVisits(publication)}
          onClose={() => setAsking(false)}
        />
      )}
    </div>
  );
}

export function VisitList(props: ListProps): ReactNode {
  return (
    <Loaded query={useVisits(props.publication, props.page)}>{(list) => <Contents {...props} list={list} />}</Loaded>
  );
}
