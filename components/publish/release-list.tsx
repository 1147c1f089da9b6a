import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { useLocale, useText } from "@/lib/client/locale";
import { publishText } from "@/lib/client/translations/publish";
import type { PublicationView } from "@/lib/publish/types";
import { useSetLive } from "./use-set-live";
import { formatMinute } from "./wording";

export function ReleaseList({ view }: { view: PublicationView }): ReactNode {
  const t = useText(publishText);
  const locale = useLocale();
  const setLive = useSetLive(view);
  return (
    <>
      <p className="text-muted leading-relaxed">{t.releasesNote}</p>
      <ul className="divide-y rounded-xl border bg-raised">
        {view.releases.map(({ number, name, model, grants, publishedAt }) => (
          <li key={number} className="flex items-center gap-3 px-3 py-2">
            <div className="wrap-anywhere min-w-0 flex-1">
              <p className="font-medium">{t.release(number)}</p>
              <p className="text-muted text-xs">
                {[formatMinute(publishedAt, locale), name, model, ...grants.map((grant) => t[grant])].join(" · ")}
              </p>
            </div>
            {view.persona !== null &&
              (number === view.live ? (
                <span className="px-2.5 font-medium text-success text-xs">{t.live}</span>
              ) : (
                <Button small aria-label={t.makeLiveNamed(number)} onClick={() => setLive(number)}>
                  {t.makeLive}
                </Button>
              ))}
          </li>
        ))}
      </ul>
    </>
  );
}
