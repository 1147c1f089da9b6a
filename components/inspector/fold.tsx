import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";

// What is unfolded stays so from one request to the next, though the folds are drawn anew.
const unfolded = new Map<ReactNode, boolean>();

interface FoldProps {
  title: ReactNode;
  /** A figure that shows while it is closed. */
  aside?: ReactNode;
  /** A row inside another fold. */
  nested?: boolean;
  initiallyOpen?: boolean;
  children: ReactNode;
}

/** Its content is drawn only while it is open, since a request can be long. */
export function Fold({ title, aside, nested, initiallyOpen = false, children }: FoldProps): ReactNode {
  const [open, setOpen] = useState(unfolded.get(title) ?? initiallyOpen);
  const toggle = (isOpen: boolean): void => {
    if (!nested) unfolded.set(title, isOpen);
    setOpen(isOpen);
  };
  return (
    <details open={open} onToggle={(event) => toggle(event.currentTarget.open)} className={nested ? "" : "border-t"}>
      <summary
        className={`flex list-none items-center gap-1.5 -outline-offset-2 hover:bg-hover [&::-webkit-details-marker]:hidden ${nested ? "-mx-1 rounded-md p-1" : "px-4 py-2.5 font-medium"}`}
      >
        <ChevronRight aria-hidden size={14} className={`shrink-0 text-muted ${open ? "rotate-90" : ""}`} />
        <span className="min-w-0 flex-1 truncate">{title}</span>
        <span className="shrink-0 font-normal text-muted text-xs tabular-nums">{aside}</span>
      </summary>
      {open && <div className={nested ? "py-1" : "flex flex-col gap-3 px-4 pt-1 pb-4"}>{children}</div>}
    </details>
  );
}

export function Verbatim({ testId, children }: { testId?: string; children: ReactNode }): ReactNode {
  return (
    <pre
      data-testid={testId}
      className="wrap-anywhere whitespace-pre-wrap rounded-lg border bg-panel p-2.5 font-mono text-xs leading-relaxed"
    >
      {children}
    </pre>
  );
}
