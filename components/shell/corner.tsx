import { Languages, Monitor, Moon, Sun } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "@/components/ui/button";
import { PageLink } from "@/components/ui/page-link";
import { THEMES } from "@/lib/client/appearance";
import { useText } from "@/lib/client/locale";
import { shellText } from "@/lib/client/translations/shell";
import { useShell } from "./shell-context";

// What stands in the corners of the sidebar, and of the header that a stranger sees.

export const THEME_ICONS = { system: Monitor, light: Sun, dark: Moon };

export function Brand(): ReactNode {
  const { show } = useShell();
  return (
    <PageLink
      href="/"
      onClick={() => show()}
      className="mr-auto flex h-8 items-center gap-2 rounded-lg px-2 font-semibold text-[15px] tracking-tight"
    >
      <span aria-hidden className="size-5 bg-[url(/icon.svg)] bg-contain" />
      Soulscope
    </PageLink>
  );
}

export function AppearanceButtons(): ReactNode {
  const t = useText(shellText);
  const { theme, setTheme, switchLanguage } = useShell();
  const next = THEMES[(THEMES.indexOf(theme) + 1) % THEMES.length] ?? "system";
  const size = "size-8! pointer-coarse:size-10!";
  return (
    <>
      <IconButton icon={Languages} label={t.otherLanguage} className={size} onClick={switchLanguage} />
      <IconButton
        data-repeats
        icon={THEME_ICONS[theme]}
        label={t[theme]}
        className={size}
        onClick={() => setTheme(next)}
      />
    </>
  );
}
