import type { ReactNode } from "react";
import { PageHeader } from "@/components/shell/page-header";

interface BlockProps {
  title: string;
  lead?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}

interface PageProps extends BlockProps {
  wide?: boolean;
  /** Links to the pages beside this one. They take the header row. */
  tabs?: ReactNode;
}

/** A scrolling page. On a phone its title moves up into the header row, unless tabs stand there. */
export function Page({ title, lead, actions, wide, tabs, children }: PageProps): ReactNode {
  return (
    <>
      <PageHeader title={title}>{tabs}</PageHeader>
      <main className="relative min-h-0 flex-1 overflow-y-auto">
        <div
          className={`mx-auto flex flex-col gap-6 px-4 pt-5 pb-12 md:px-8 md:pt-10 ${wide ? "max-w-6xl" : "max-w-[52rem]"}`}
        >
          <div
            className={`flex flex-wrap items-start justify-between gap-x-6 gap-y-3 ${tabs || lead || actions ? "" : "max-md:sr-only"}`}
          >
            <div className="flex min-w-0 flex-1 basis-72 flex-col gap-1.5">
              <h1 className={`wrap-anywhere font-semibold text-2xl tracking-tight ${tabs ? "" : "max-md:sr-only"}`}>
                {title}
              </h1>
              {lead && <p className="wrap-anywhere max-w-3xl text-muted leading-relaxed">{lead}</p>}
            </div>
            {actions && <div className="flex flex-wrap gap-2">{actions}</div>}
          </div>
          {children}
        </div>
      </main>
    </>
  );
}

export function Card({ title, lead, actions, children }: BlockProps): ReactNode {
  return (
    <section aria-label={title} className="flex min-w-0 flex-col gap-4 rounded-2xl border bg-raised p-4 sm:p-5">
      <div className="flex flex-wrap items-start justify-between gap-3">
        <div className="min-w-0 flex-1 basis-40">
          <h2 className="wrap-anywhere font-semibold text-[15px]">{title}</h2>
          {lead && <p className="wrap-anywhere mt-1 text-muted leading-relaxed">{lead}</p>}
        </div>
        {actions && <div className="flex flex-wrap gap-2">{actions}</div>}
      </div>
      {children}
    </section>
  );
}
