import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { PageLink } from "./page-link";

export const TAB =
  "h-8 whitespace-nowrap rounded-lg px-2.5 font-medium text-[13px] text-muted leading-8 -outline-offset-2 hover:text-ink aria-selected:bg-hover aria-selected:text-ink aria-[current]:bg-hover aria-[current]:text-ink";

/** Pages that belong together. The current one is the last whose address begins this page's. */
export function TabLinks({ label, tabs }: { label: string; tabs: { href: string; name: string }[] }): ReactNode {
  const path = usePathname();
  const current = tabs.findLast(({ href }) => path.startsWith(href));
  return (
    <nav aria-label={label} className="flex min-w-0 overflow-x-auto [scrollbar-width:none] md:-ml-2 md:gap-1">
      {tabs.map((tab) => (
        <PageLink
          key={tab.href}
          href={tab.href}
          aria-current={tab === current ? "page" : undefined}
          className={`${TAB} max-md:px-2`}
        >
          {tab.name}
        </PageLink>
      ))}
    </nav>
  );
}
