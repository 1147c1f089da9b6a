import type { ReactNode } from "react";

interface BlockProps {
  title: string;
  lead?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}

/** A scrolling page below the app's header. */
export function Page({ title, lead, actions, wide, children }: BlockProps & { wide?: boolean }): ReactNode {
  return (
    <main className="relative min-h-0 flex-1 overflow-y-auto">
      <div className={`mx-auto flex flex-col gap-6 px-4 py-8 sm:px-6 ${wide ? "max-w-6xl" : "max-w-3xl"}`}>
        <div className="flex flex-wrap items-start justify-between gap-3">
          <div className="min-w-0">
            <h1 className="font-semibold text-2xl tracking-tight">{title}</h1>
            {lead && <p className="mt-1.5 text-muted leading-relaxed">{lead}</p>}
          </div>
          {actions && <div className="flex flex-wrap gap-2">{actions}</div>}
        </div>
        {children}
      </div>
    </main>
  );
}

export function Card({ title, lead, actions, children }: BlockProps): ReactNode {
  return (
    <section aria-label={title} className="flex min-w-0 flex-col gap-4 rounded-2xl border bg-raised p-4 sm:p-5">
      <div className="flex flex-wrap items-start justify-between gap-3">
        <div className="min-w-0">
          <h2 className="font-semibold text-base">{title}</h2>
          {lead && <p className="mt-1 text-muted leading-relaxed">{lead}</p>}
        </div>
        {actions && <div className="flex flex-wrap gap-2">{actions}</div>}
      </div>
      {children}
    </section>
  );
}
