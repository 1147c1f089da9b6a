"use client";

import { ListOrdered } from "lucide-react";
import { useParams } from "next/navigation";
import type { ReactNode } from "react";
import { Player } from "@/components/lessons/player";
import { buttonClass } from "@/components/ui/button";
import { PageLink } from "@/components/ui/page-link";
import { useText } from "@/lib/client/locale";
import { planHref, usePlan } from "@/lib/client/queries/plans";
import { planText } from "@/lib/client/translations/plans";
import { PlanPage } from "./plan-page";

export function PlanPlayer(): ReactNode {
  const t = useText(planText);
  const id = decodeURIComponent(useParams<{ id: string }>().id);
  const plan = usePlan(id).data;
  const [first, ...rest] = plan?.steps ?? [];
  // That page says why there is nothing to present.
  if (!plan || !first) return <PlanPage />;
  const warnings = [...plan.missing.map(({ title, reason }) => t.skipped(title, reason)), ...(plan.warnings ?? [])];
  const back = (
    <PageLink href={planHref(id)} className={buttonClass({ look: "quiet", small: true })}>
      <ListOrdered aria-hidden size={14} />
      <span className="max-md:sr-only">{t.steps}</span>
    </PageLink>
  );
  return (
    <Player
      key={id}
      title={plan.title}
      stops={[first, ...rest]}
      warnings={warnings}
      actions={() => back}
      end={{ href: planHref(id), label: t.backToPlan }}
    />
  );
}
