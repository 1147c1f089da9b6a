"use client";

import Link from "next/link";
import type { ReactNode } from "react";
import { Button, buttonClass } from "@/components/ui/button";
import { Page } from "@/components/ui/page";
import { useText } from "@/lib/client/locale";
import { shellText } from "@/lib/client/translations/shell";

export function NotFound(): ReactNode {
  const t = useText(shellText);
  return (
    <Page title={t.notFound}>
      <Link href="/" className={`${buttonClass({ look: "primary" })} self-start`}>
        {t.backToChat}
      </Link>
    </Page>
  );
}

export function TeachersOnly(): ReactNode {
  const t = useText(shellText);
  return (
    <Page title={t.teachersOnly}>
      <Link href="/class" className={`${buttonClass({ look: "primary" })} self-start`}>
        {t.backToClass}
      </Link>
    </Page>
  );
}

export function Crashed({ error }: { error: Error }): ReactNode {
  const t = useText(shellText);
  return (
    <Page title={t.crashed} lead={t.crashedLead(error.message)}>
      <Button look="primary" className="self-start" onClick={() => location.reload()}>
        {t.reload}
      </Button>
    </Page>
  );
}
