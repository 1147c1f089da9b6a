import { ShieldAlert, ThumbsDown } from "lucide-react";
import type { ReactNode } from "react";
import { useText } from "@/lib/client/locale";
import { visitsText } from "@/lib/client/translations/visits";

const ICONS = { thumbsDown: ThumbsDown, held: ShieldAlert };

interface FlagProps {
  kind: keyof typeof ICONS;
  count: number;
  isUnseen: boolean;
}

export function Flag({ kind, count, isUnseen }: FlagProps): ReactNode {
  const t = useText(visitsText);
  const Icon = ICONS[kind];
  if (count === 0) return null;
  return (
    <span className={`inline-flex items-center gap-1 text-xs ${isUnseen ? "font-medium text-danger" : "text-muted"}`}>
      <Icon aria-hidden size={13} />
      {t[kind]}
      {count > 1 && ` ×${count}`}
      {!isUnseen && ` · ${t.seen}`}
    </span>
  );
}
