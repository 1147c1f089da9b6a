import { CircleAlert, CircleCheck, Info, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";

const TONES = {
  info: { icon: Info, box: "bg-panel", mark: "text-muted" },
  success: { icon: CircleCheck, box: "border-success/30 bg-success/6", mark: "text-success" },
  warning: { icon: TriangleAlert, box: "border-warning/30 bg-warning/6", mark: "text-warning" },
  error: { icon: CircleAlert, box: "border-danger/30 bg-danger/6", mark: "text-danger" },
};

interface NoticeProps {
  tone?: keyof typeof TONES;
  /** The ways out, as small buttons. */
  actions?: ReactNode;
  className?: string;
  children: ReactNode;
}

export function Notice({ tone = "info", actions, className = "", children }: NoticeProps): ReactNode {
  const { icon: Icon, box, mark } = TONES[tone];
  return (
    <div
      role={tone === "error" ? "alert" : "status"}
      className={`flex gap-2.5 rounded-xl border px-3 py-2.5 text-sm leading-relaxed ${box} ${className}`}
    >
      <Icon aria-hidden size={16} className={`mt-[3px] shrink-0 ${mark}`} />
      <div className="wrap-anywhere min-w-0 flex-1">
        {children}
        {actions && <div className="mt-2 flex flex-wrap gap-2">{actions}</div>}
      </div>
    </div>
  );
}
