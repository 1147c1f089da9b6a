import Link from "next/link";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { useText } from "@/lib/client/locale";
import { personaTabsText } from "@/lib/client/translations/abilities";

const TABS = [
  ["/personas", "personas"],
  ["/personas/abilities", "abilities"],
  ["/personas/memories", "memories"],
  ["/personas/trash", "trash"],
] as const;

export function PersonaTabs(): ReactNode {
  const t = useText(personaTabsText);
  const current = usePathname();
  return (
    <nav aria-label={t.label} className="flex gap-5 border-b">
      {TABS.map(([href, name]) => (
        <Link
          key={href}
          href={href}
          aria-current={href === current ? "page" : undefined}
          className="-mb-px border-transparent border-b-2 py-2 font-medium text-muted hover:text-ink aria-[current]:border-accent aria-[current]:text-ink"
        >
          {t[name]}
        </Link>
      ))}
    </nav>
  );
}
