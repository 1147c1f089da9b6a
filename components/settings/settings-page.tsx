"use client";

import type { ReactNode } from "react";
import { ChannelsCard } from "@/components/channels/channels-card";
import { DevicesCard } from "@/components/sync/devices-card";
import { Loaded } from "@/components/ui/loaded";
import { Notice } from "@/components/ui/notice";
import { Page } from "@/components/ui/page";
import { useLocale, useText } from "@/lib/client/locale";
import { useModel, useModelSettings } from "@/lib/client/queries/models";
import { settingsText } from "@/lib/client/translations/settings";
import type { ModelSummary } from "@/lib/model/types";
import { Anchor } from "./anchor";
import { ConnectionsCard } from "./connections-card";
import { EmbeddedCard } from "./embedded-card";
import { RepliesCard } from "./replies-card";

function ModelInUse({ summary }: { summary: ModelSummary }): ReactNode {
  const t = useText(settingsText);
  const locale = useLocale();
  const size = summary.contextTokens?.toLocaleString(locale);
  return (
    <section aria-label={t.inUse} className="wrap-anywhere rounded-2xl border bg-panel px-4 py-3 sm:px-5">
      <p className="text-muted text-xs">{t.inUse}</p>
      <p className="mt-0.5 font-semibold text-base">{summary.model}</p>
      <p className="mt-0.5 text-muted">
        {summary.baseUrl ?? t.onThisComputer}
        {size && ` · ${t.context(size)}`}
      </p>
    </section>
  );
}

export function SettingsPage(): ReactNode {
  const t = useText(settingsText);
  const model = useModel();
  return (
    <Page title={t.title} lead={t.lead}>
      <Loaded query={useModelSettings()}>
        {(settings) => (
          <>
            <Loaded query={model}>{(summary) => <ModelInUse summary={summary} />}</Loaded>
            {settings.overriddenBy.length > 0 && (
              <Notice tone="warning">{t.overridden(settings.overriddenBy.join(", "))}</Notice>
            )}
            <Anchor id="provider">
              <ConnectionsCard settings={settings} />
            </Anchor>
            <EmbeddedCard />
            <RepliesCard settings={settings} />
            <Anchor id="channels">
              <ChannelsCard />
            </Anchor>
            <Anchor id="devices">
              <DevicesCard />
            </Anchor>
          </>
        )}
      </Loaded>
    </Page>
  );
}
