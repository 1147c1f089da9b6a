import { Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button, IconButton } from "@/components/ui/button";
import { Confirm } from "@/components/ui/confirm";
import { Dialog } from "@/components/ui/dialog";
import { useLocale, useText } from "@/lib/client/locale";
import { keptText } from "@/lib/client/translations/kept";

const PAGE_SIZE = 50;

export interface Kept {
  id: string;
  title: string;
  /** When it was set aside. */
  time: number;
  restore(): unknown;
}

interface KeptDialogProps {
  title: string;
  lead: string;
  items: readonly Kept[];
  onErase(ids: string[]): Promise<unknown>;
  onClose(): void;
}

/** Lists what was deleted or set aside, to be restored, or erased for good. */
export function KeptDialog({ title, lead, items, onErase, onClose }: KeptDialogProps): ReactNode {
  const t = useText(keptText);
  const locale = useLocale();
  const [limit, setLimit] = useState(PAGE_SIZE);
  // Fixed when the question is asked, so that what another tab deletes meanwhile is not erased unseen.
  const [doomed, setDoomed] = useState<readonly Kept[]>();
  return (
    <Dialog title={title} onClose={onClose}>
      <p className="text-muted leading-relaxed">{items.length > 0 ? lead : t.nothing}</p>
      <ul className="divide-y rounded-xl border empty:hidden">
        {items.slice(0, limit).map((item) => (
          <li key={item.id} className="flex items-center gap-1.5 py-2 pr-2 pl-3">
            <div className="min-w-0 flex-1">
              <p dir="auto" className="truncate text-left">
                {item.title}
              </p>
              <p className="text-muted text-xs">
                {new Date(item.time).toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" })}
              </p>
            </div>
            <Button small aria-label={t.restoreOne(item.title)} onClick={item.restore}>
              {t.restore}
            </Button>
            <IconButton small icon={Trash2} label={t.eraseOne(item.title)} onClick={() => setDoomed([item])} />
          </li>
        ))}
      </ul>
      <div className="flex justify-end gap-2 empty:hidden">
        {items.length > limit && <Button onClick={() => setLimit(limit + PAGE_SIZE)}>{t.showMore}</Button>}
        {items.length > 0 && (
          <Button look="danger" onClick={() => setDoomed(items)}>
            {t.empty}
          </Button>
        )}
      </div>
      {doomed && (
        <Confirm
          action={t.erase}
          warning={doomed.length === 1 ? t.warnOne(doomed[0]?.title ?? "") : t.warnAll(doomed.length)}
          onConfirm={() => onErase(doomed.map(({ id }) => id))}
          onClose={() => setDoomed(undefined)}
        />
      )}
    </Dialog>
  );
}
