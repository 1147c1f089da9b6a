import { Languages, Moon, Search, Sun, SunMoon } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { IconButton } from "@/components/ui/button";
import type { Actor } from "@/lib/actor";
import { applyTheme, THEMES, type Theme } from "@/lib/client/appearance";
import { loadChats, newChat } from "@/lib/client/chat/store";
import { useLocale, useText } from "@/lib/client/locale";
import { useGo } from "@/lib/client/navigation";
import { shellText } from "@/lib/client/translations/shell";
import type { Locale } from "@/lib/text/locale";
import { PageLinks } from "./page-links";
import { Palette } from "./palette";
import { ShortcutList } from "./shortcut-list";

const THEME_ICONS = { system: SunMoon, light: Sun, dark: Moon };

type Overlay = "palette" | "shortcuts" | undefined;

function useShortcuts(enabled: boolean, show: (overlay: Overlay) => void): void {
  const go = useGo();
  useEffect(() => {
    if (!enabled) return;
    const onKeyDown = (event: KeyboardEvent): void => {
      if (!(event.metaKey || event.ctrlKey) || event.altKey || event.defaultPrevented) return;
      const key = event.key.toLowerCase();
      if (key === "k" && !event.shiftKey) show("palette");
      else if (key === "/") show("shortcuts");
      else if (key === "o" && event.shiftKey) {
        loadChats().then(() => newChat());
        go("/");
      } else return;
      event.preventDefault();
    };
    document.addEventListener("keydown", onKeyDown);
    return () => document.removeEventListener("keydown", onKeyDown);
  }, [enabled, show, go]);
}

interface HeaderProps {
  actor: Actor | null;
  initialTheme: Theme;
  onLocale(locale: Locale): void;
}

export function Header({ actor, initialTheme, onLocale }: HeaderProps): ReactNode {
  const t = useText(shellText);
  const locale = useLocale();
  const [theme, setTheme] = useState(initialTheme);
  const [overlay, setOverlay] = useState<Overlay>();
  useShortcuts(actor !== null, setOverlay);
  const nextLanguage = (): void => onLocale(locale === "en" ? "zh" : "en");
  const nextTheme = (): void => {
    const next = THEMES[(THEMES.indexOf(theme) + 1) % THEMES.length] ?? "system";
    applyTheme(next);
    setTheme(next);
  };
  const close = (): void => setOverlay(undefined);
  return (
    <>
      <header className="in-data-presenting:hidden flex h-12 shrink-0 items-center border-b px-1.5 sm:px-3">
        <span className={`mr-4 items-center gap-2 font-semibold tracking-tight ${actor ? "hidden md:flex" : "flex"}`}>
          <span aria-hidden className="size-5 bg-[url(/icon.svg)] bg-contain" />
          Soulscope
        </span>
        {actor && <PageLinks role={actor.role} />}
        <span className="flex-1" />
        {actor && (
          <IconButton
            icon={Search}
            label={t.palette}
            aria-keyshortcuts="Control+K Meta+K"
            onClick={() => setOverlay("palette")}
          />
        )}
        <IconButton icon={Languages} label={t.otherLanguage} onClick={nextLanguage} />
        <IconButton icon={THEME_ICONS[theme]} label={t[theme]} onClick={nextTheme} />
      </header>
      {overlay === "palette" && (
        <Palette
          onLanguage={nextLanguage}
          onTheme={nextTheme}
          onShortcuts={() => setOverlay("shortcuts")}
          onClose={close}
        />
      )}
      {overlay === "shortcuts" && <ShortcutList onClose={close} />}
    </>
  );
}
