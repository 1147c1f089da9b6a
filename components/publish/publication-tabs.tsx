import { type KeyboardEvent, type ReactNode, useId, useState } from "react";
import { ChannelsPanel } from "@/components/channels/channels-panel";
import { TAB } from "@/components/ui/tab-links";
import { useText } from "@/lib/client/locale";
import { publishText } from "@/lib/client/translations/publish";
import type { PublicationView } from "@/lib/publish/types";
import { KeysPanel } from "./keys-panel";
import { LimitsForm } from "./limits-form";
import { PagePanel } from "./page-panel";
import { PromptFacts } from "./prompt-facts";
import type { Proposal } from "./proposal";
import { ReleaseList } from "./release-list";

const TABS = ["page", "keys", "channels", "prompt", "limits", "releases"] as const;
type Tab = (typeof TABS)[number];

export function PublicationTabs({ view, proposal }: { view: PublicationView; proposal?: Proposal }): ReactNode {
  const t = useText(publishText);
  const id = useId();
  // A panel stays mounted once it was opened, so that a new key's secret and typed text outlast a look at another.
  const [opened, setOpened] = useState<Tab[]>(["page"]);
  const current = opened.at(-1) ?? "page";
  const open = (tab: Tab): void => setOpened([...opened.filter((other) => other !== tab), tab]);
  const move = (event: KeyboardEvent): void => {
    const at = TABS.indexOf(current);
    const to = { ArrowLeft: at - 1, ArrowRight: (at + 1) % TABS.length, Home: 0, End: -1 }[event.key];
    const tab = to === undefined ? undefined : TABS.at(to);
    if (!tab) return;
    event.preventDefault();
    open(tab);
    document.getElementById(`${id}-${tab}`)?.focus();
  };
  const { persona, live } = view;
  const panels: Record<Tab, ReactNode> = {
    page: <PagePanel view={view} />,
    keys: <KeysPanel view={view} />,
    channels: <ChannelsPanel publication={view.id} />,
    prompt: <PromptFacts proposal={proposal} live={persona && live ? { persona, release: live } : undefined} />,
    limits: <LimitsForm view={view} />,
    releases: <ReleaseList view={view} />,
  };
  return (
    <div className="flex flex-col gap-4 border-t pt-3">
      <div role="tablist" aria-label={t.tabs} className="-mx-1.5 flex flex-wrap sm:gap-1" onKeyDown={move}>
        {TABS.map((tab) => (
          <button
            key={tab}
            id={`${id}-${tab}`}
            type="button"
            role="tab"
            aria-selected={tab === current}
            tabIndex={tab === current ? 0 : -1}
            className={`${TAB} max-sm:px-1.5`}
            onClick={() => open(tab)}
          >
            {t[tab]}
          </button>
        ))}
      </div>
      {TABS.filter((tab) => opened.includes(tab)).map((tab) => (
        <div
          key={tab}
          role="tabpanel"
          aria-labelledby={`${id}-${tab}`}
          hidden={tab !== current}
          className="flex min-h-[min(88dvh-17rem,36rem)] flex-col gap-4"
        >
          {panels[tab]}
        </div>
      ))}
    </div>
  );
}
