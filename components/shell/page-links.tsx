import Link from "next/link";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { Menu } from "@/components/ui/menu";
import type { Actor } from "@/lib/actor";
import { useText } from "@/lib/client/locale";
import { useGo } from "@/lib/client/navigation";
import { shellText } from "@/lib/client/translations/shell";
import { pagesFor } from "./pages";

const FIT_ON_A_PHONE = 4;

/** Where a phone has no room for them all, it shows the chat, the page in view and a menu of the rest. */
export function PageLinks({ role }: { role: Actor["role"] }): ReactNode {
  const t = useText(shellText);
  const go = useGo();
  const section = `/${usePathname().split("/")[1]}`;
  const pages = pagesFor(role);
  const second = section === "/" ? "/compare" : section;
  const folded = pages.length > FIT_ON_A_PHONE ? pages.filter(({ href }) => href !== "/" && href !== second) : [];
  return (
    <nav
      aria-label={t.pages}
      className="flex min-w-0 items-center overflow-x-auto p-1 [scrollbar-width:none] sm:gap-0.5"
    >
      {pages.map((page) => (
        <Link
          key={page.href}
          href={page.href}
          prefetch={false}
          onNavigate={(event) => {
            event.preventDefault();
            go(page.href);
          }}
          aria-current={section === page.href ? "page" : undefined}
          className={`whitespace-nowrap rounded-lg px-1.5 py-1.5 font-medium text-muted hover:text-ink aria-[current]:bg-hover aria-[current]:text-ink sm:px-2.5 ${folded.includes(page) ? "max-sm:hidden" : ""}`}
        >
          {t[page.name]}
        </Link>
      ))}
      {folded.length > 0 && (
        <Menu
          label={t.morePages}
          className="size-9! sm:hidden"
          items={folded.map(({ href, name }) => ({ label: t[name], run: () => go(href) }))}
        />
      )}
    </nav>
  );
}
