import { ShieldCheck } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { useText } from "@/lib/client/locale";
import { guardsText } from "@/lib/client/translations/guards";
import type { Guards, PlacedGuard } from "./use-guards";

/** Shown with or without a check, since a guard acts either way. */
export function GuardList({
  guards: { all },
  onEdit,
}: {
  guards: Guards;
  onEdit(guard: PlacedGuard): void;
}): ReactNode {
  const t = useText(guardsText);
  if (all.length === 0) return null;
  const edit = (placed: PlacedGuard): ReactNode => (
    <Button small aria-haspopup="dialog" onClick={() => onEdit(placed)}>
      {t.edit}
    </Button>
  );
  return (
    <div className="flex max-h-44 shrink-0 flex-col gap-2 overflow-y-auto px-4 pb-2 *:shrink-0">
      <details>
        <summary className="w-fit rounded text-muted">{t.count(all.length)}</summary>
        <ul className="flex flex-col gap-1.5 pt-1.5">
          {all.map((placed) => (
            <li key={placed.at} className="flex items-center gap-2">
              <ShieldCheck aria-hidden size={15} className="shrink-0 text-assistant" />
              <span dir="auto" className="wrap-anywhere line-clamp-2 min-w-0 flex-1">
                {placed.guard.rule}
              </span>
              {edit(placed)}
            </li>
          ))}
        </ul>
      </details>
      {all.map(
        (placed) =>
          placed.isStray && (
            <Notice key={placed.at} tone="warning" actions={edit(placed)}>
              {t.stray(placed.guard.rule)}
            </Notice>
          ),
      )}
    </div>
  );
}
