import type { ReactNode } from "react";
import { PageLink } from "@/components/ui/page-link";
import { formatCount } from "@/lib/client/format";
import { useText } from "@/lib/client/locale";
import { PUBLISHED_PAGE } from "@/lib/client/queries/publications";
import { publishText } from "@/lib/client/translations/publish";
import type { PublicationView } from "@/lib/publish/types";
import { LINK } from "./wording";

/** The way to its conversations, and today's spending. */
export function Figures({ view: { id, visits, flagged, spentToday, settings } }: { view: PublicationView }): ReactNode {
  const t = useText(publishText);
  return (
    <p className="flex flex-wrap gap-x-3 text-muted leading-relaxed">
      <PageLink href={`${PUBLISHED_PAGE}/${id}`} className={LINK}>
        {t.conversations(formatCount(visits))}
      </PageLink>
      {flagged > 0 && <span className="font-medium text-danger">{t.toLookAt(formatCount(flagged))}</span>}
      <span>{t.spent(formatCount(spentToday), formatCount(settings.limits.dailyTokens))}</span>
      {spentToday + settings.limits.replyTokens > settings.limits.dailyTokens && (
        <span className="text-warning">{t.usedUp}</span>
      )}
    </p>
  );
}
