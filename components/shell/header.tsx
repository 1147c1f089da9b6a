import { Languages, Moon, Sun, SunMoon } from "lucide-react";
import Link from "next/link";
import { usePathname } from "next/navigation";
import { type ReactNode, useState } from "react";
import { IconButton } from "@/components/ui/button";
import { applyTheme, THEMES, type Theme } from "@/lib/client/appearance";
import { useLocale, useText } from "@/lib/client/locale";
import { shellText } from "@/lib/client/translations/shell";
import type { Actor } from "@/lib/http/actor";
import type { Locale } from "@/lib/text/locale";
import { pagesFor } from "./pages";

const THEME_ICONS = { system: SunMoon, light: Sun, dark: Moon };

interface HeaderProps {
  actor: Actor | null;
  initialTheme: Theme;
  onLocale(locale: Locale): void;
}

export function Header({ actor, initialTheme, onLocale }: HeaderProps): ReactNode {
  const t = useText(shellText);
  const locale = useLocale();
  const section = `/${usePathname().split("/")[1]}`;
  const [theme, setTheme] = useState(initialTheme);
  const nextTheme = (): void => {
    const next = THEMES[(THEMES.indexOf(theme) + 1) % THEMES.length] ?? "system";
    applyTheme(next);
    setTheme(next);
  };
  return (
    <header className="in-data-presenting:hidden flex h-12 shrink-0 items-center gap-0.5 border-b px-2 sm:px-3">
      <span className={`mr-4 items-center gap-2 font-semibold tracking-tight ${actor ? "hidden md:flex" : "flex"}`}>
        <span aria-hidden className="size-5 bg-[url(/icon.svg)] bg-contain" />
        Soulscope
      </span>
      <nav aria-label={t.pages} className="flex min-w-0 flex-1 overflow-x-auto p-1 [scrollbar-width:none] sm:gap-0.5">
        {actor &&
          pagesFor(actor.role).map(({ href, name }) => (
            <Link
              key={href}
              href={href}
              prefetch={false}
              aria-current={section === href ? "page" : undefined}
              className="whitespace-nowrap rounded-lg px-2 py-1.5 font-medium text-muted hover:text-ink aria-[current]:bg-hover aria-[current]:text-ink sm:px-3"
            >
              {t[name]}
            </Link>
          ))}
      </nav>
      <IconButton icon={Languages} label={t.otherLanguage} onClick={() => onLocale(locale === "en" ? "zh" : "en")} />
      <IconButton icon={THEME_ICONS[theme]} label={t[theme]} onClick={nextTheme} />
    </header>
  );
}
