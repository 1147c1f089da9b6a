import type { ReactNode } from "react";
import { TabLinks } from "@/components/ui/tab-links";
import { useRole } from "@/lib/client/actor";
import { useText } from "@/lib/client/locale";
import { shellText } from "@/lib/client/translations/shell";
import { TEACH_PAGES } from "./pages";

/** Nothing for a student, whose sidebar has these pages. */
export function useTeachTabs(): ReactNode {
  const t = useText(shellText);
  const tabs = TEACH_PAGES.map(({ href, name }) => ({ href, name: t[name] }));
  return useRole() === "owner" && <TabLinks label={t.teach} tabs={tabs} />;
}
