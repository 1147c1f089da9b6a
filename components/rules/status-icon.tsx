import { Check, CircleDashed, Equal, type LucideIcon, X } from "lucide-react";
import type { ReactNode } from "react";
import { useLocale } from "@/lib/client/locale";
import type { RuleStatus, Standing } from "@/lib/lab/rules/standing";
import { statusName } from "@/lib/lab/rules/words";
import { inLocale } from "@/lib/text/locale";

const LOOKS: Record<RuleStatus, [LucideIcon, string]> = {
  breaks: [X, "text-danger"],
  holds: [Check, "text-success"],
  unneeded: [Equal, "text-success"],
  untested: [CircleDashed, "text-muted"],
};

export function StatusIcon({ rule }: { rule: Standing }): ReactNode {
  const [Icon, colour] = LOOKS[rule.status];
  const name = inLocale(statusName(rule), useLocale());
  return (
    <Icon role="img" aria-label={name} strokeWidth={2.5} className={`mt-[0.2em] size-[1.1em] shrink-0 ${colour}`} />
  );
}
