import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";

/** Stands where a list will be. */
export function Empty({ icon: Icon, children }: { icon: LucideIcon; children: ReactNode }): ReactNode {
  return (
    <div className="flex flex-col items-center gap-3 rounded-2xl border border-line-strong border-dashed px-6 py-12 text-center text-muted">
      <Icon aria-hidden size={22} />
      <p className="max-w-sm text-balance leading-relaxed">{children}</p>
    </div>
  );
}
