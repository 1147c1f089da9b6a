import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";

export function Fact({ icon: Icon, children }: { icon: LucideIcon; children: ReactNode }): ReactNode {
  return (
    <div className="flex gap-2.5 leading-relaxed">
      <Icon aria-hidden size={16} className="mt-[3px] shrink-0 text-muted" />
      <div className="wrap-anywhere min-w-0 flex-1">{children}</div>
    </div>
  );
}
