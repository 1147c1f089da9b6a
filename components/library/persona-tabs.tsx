import type { ReactNode } from "react";
import { TabLinks } from "@/components/ui/tab-links";
import { useText } from "@/lib/client/locale";
import { personaTabsText } from "@/lib/client/translations/abilities";
import { publishEntryText } from "@/lib/client/translations/publish-entry";

const TABS = [
  ["/personas", "personas"],
  ["/personas/published", "published"],
  ["/personas/abilities", "abilities"],
  ["/personas/memories", "memories"],
  ["/personas/trash", "trash"],
] as const;

/** On a phone the last tabs lie beyond the edge. */
function showCurrent(tabs: HTMLElement | null): void {
  const row = tabs?.firstElementChild;
  const current = row?.querySelector("[aria-current]");
  if (row && current) row.scrollLeft += current.getBoundingClientRect().right - row.getBoundingClientRect().right;
}

export function PersonaTabs(): ReactNode {
  const t = { ...useText(personaTabsText), published: useText(publishEntryText).published };
  return (
    <div ref={showCurrent} className="contents">
      <TabLinks label={t.label} tabs={TABS.map(([href, name]) => ({ href, name: t[name] }))} />
    </div>
  );
}
