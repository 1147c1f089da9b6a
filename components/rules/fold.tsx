import type { ReactNode } from "react";

export function Fold({ title, open, children }: { title: string; open?: boolean; children: ReactNode }): ReactNode {
  return (
    <details open={open}>
      <summary className="w-fit rounded text-muted">{title}</summary>
      <div className="flex flex-col gap-2 pt-2">{children}</div>
    </details>
  );
}
