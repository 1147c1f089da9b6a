"use client";

import { Compass, Lock, type LucideIcon, TriangleAlert } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { Button, buttonClass } from "@/components/ui/button";
import { useText } from "@/lib/client/locale";
import { shellText } from "@/lib/client/translations/shell";
import { PageHeader } from "./page-header";

interface DeadEndProps {
  icon: LucideIcon;
  title: string;
  lead?: string;
  /** The way out. */
  children: ReactNode;
}

export function DeadEnd({ icon: Icon, title, lead, children }: DeadEndProps): ReactNode {
  return (
    <>
      <PageHeader title="Soulscope" />
      <main className="flex min-h-0 flex-1 overflow-y-auto p-6">
        <div className="m-auto flex max-w-md flex-col items-center gap-4 pb-12 text-center">
          <span className="grid size-12 place-items-center rounded-2xl border bg-panel text-muted">
            <Icon aria-hidden size={22} />
          </span>
          <h1 className="font-semibold text-2xl tracking-tight">{title}</h1>
          {lead && <p className="wrap-anywhere -mt-2 text-muted leading-relaxed">{lead}</p>}
          {children}
        </div>
      </main>
    </>
  );
}

export function NotFound(): ReactNode {
  const t = useText(shellText);
  return (
    <DeadEnd icon={Compass} title={t.notFound}>
      <Link href="/" className={buttonClass({ look: "primary" })}>
        {t.backToChat}
      </Link>
    </DeadEnd>
  );
}

export function TeachersOnly(): ReactNode {
  const t = useText(shellText);
  return (
    <DeadEnd icon={Lock} title={t.teachersOnly}>
      <Link href="/class" className={buttonClass({ look: "primary" })}>
        {t.backToClass}
      </Link>
    </DeadEnd>
  );
}

export function Crashed({ error }: { error: Error }): ReactNode {
  const t = useText(shellText);
  return (
    <DeadEnd icon={TriangleAlert} title={t.crashed} lead={t.crashedLead(error.message)}>
      <Button look="primary" onClick={() => location.reload()}>
        {t.reload}
      </Button>
    </DeadEnd>
  );
}
