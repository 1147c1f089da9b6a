import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { KeptDialog } from "@/components/chat/kept-dialog";
import { eraseComparisons } from "@/lib/client/compare/saved";
import { earlierComparisons, openComparison } from "@/lib/client/compare/store";
import { useText } from "@/lib/client/locale";
import { compareText } from "@/lib/client/translations/compare";

export function EarlierComparisons({ onClose }: { onClose(): void }): ReactNode {
  const t = useText(compareText);
  const { data, refetch } = useQuery({ queryKey: ["earlier-comparisons"], queryFn: earlierComparisons, gcTime: 0 });
  if (!data) return null;
  const items = data.map((stored) => ({
    id: stored.id,
    title: t.nameOf(stored.rows[0]?.question.slice(0, 100) ?? "", stored.rows.length - 1),
    time: stored.savedAt,
    restore() {
      openComparison(stored);
      onClose();
    },
  }));
  const erase = (ids: string[]): Promise<unknown> => eraseComparisons(ids).then(() => refetch());
  return <KeptDialog title={t.earlierTitle} lead={t.earlierLead} items={items} onErase={erase} onClose={onClose} />;
}
