import type { ReactNode } from "react";
import { Verbatim } from "@/components/inspector/fold";
import { OpenToNetwork } from "@/components/settings/open-to-network";
import { CopyButton } from "@/components/ui/copy-button";
import { Notice } from "@/components/ui/notice";
import { QrCode } from "@/components/ui/qr-code";
import { useText } from "@/lib/client/locale";
import { isOnAir } from "@/lib/client/queries/publications";
import { publishText } from "@/lib/client/translations/publish";
import type { PublicationView } from "@/lib/publish/types";
import { SiteList } from "./site-list";
import { LINK } from "./wording";

export function PagePanel({ view }: { view: PublicationView }): ReactNode {
  const t = useText(publishText);
  const { url, isReachable } = view;
  const tag = `<script src="${url}/widget.js" async></script>`;
  return (
    <>
      <section className="flex flex-wrap items-start gap-4">
        <div className="flex min-w-0 flex-1 basis-60 flex-col items-start gap-1.5">
          <h3 className="font-semibold">{t.visitorsPage}</h3>
          <p className="text-muted">{isOnAir(view) ? t.pageNote : t.pageOff}</p>
          <a href={url} target="_blank" rel="noreferrer" className={`${LINK} wrap-anywhere font-mono text-[13px]`}>
            {url}
          </a>
          <CopyButton text={url} caption={t.copyLink} />
        </div>
        {isReachable && (
          <div className="text-xs">
            <QrCode text={url} label={t.qrCode} />
          </div>
        )}
      </section>
      {!isReachable && (
        <Notice>
          {t.unreachable}
          <OpenToNetwork />
          {t.forInternet}
        </Notice>
      )}
      <section className="flex flex-col gap-1.5">
        <h3 className="font-semibold">{t.widget}</h3>
        <p className="text-muted">{t.widgetNote}</p>
        <Verbatim>{tag}</Verbatim>
        <div>
          <CopyButton text={tag} caption={t.copyTag} />
        </div>
      </section>
      <SiteList view={view} />
    </>
  );
}
