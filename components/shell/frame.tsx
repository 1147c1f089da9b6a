import { type ReactNode, useState } from "react";
import { useMinWidth } from "@/components/ui/use-media";
import { applyTheme, rememberSidebar, type Theme } from "@/lib/client/appearance";
import { useLocale, useText } from "@/lib/client/locale";
import { shellText } from "@/lib/client/translations/shell";
import type { Locale } from "@/lib/text/locale";
import { AppearanceButtons, Brand } from "./corner";
import { Overlays } from "./overlays";
import { type Overlay, ShellContext } from "./shell-context";
import { Sidebar } from "./sidebar";
import { ToastSlot } from "./toasts";

/** For the open sidebar, the chat and the file. Below it the sidebar is a strip of icons that opens a sheet. */
const ROOM_FOR_ALL = 1160;

/** The keyboard's way past the list of chats. */
function SkipButton(): ReactNode {
  const skip = (): void => {
    const main = document.querySelector("main");
    if (!main) return;
    main.tabIndex = -1;
    main.addEventListener("blur", () => main.removeAttribute("tabindex"), { once: true });
    main.focus();
  };
  return (
    <button
      type="button"
      className="fixed top-2 left-2 z-50 not-focus:sr-only rounded-lg border bg-raised px-3 py-1.5"
      onClick={skip}
    >
      {useText(shellText).skip}
    </button>
  );
}

function DockedSidebar({ initiallyCollapsed, onSheet }: { initiallyCollapsed: boolean; onSheet(): void }): ReactNode {
  const t = useText(shellText);
  const [collapsed, setCollapsed] = useState(initiallyCollapsed);
  const mayHaveRoom = useMinWidth(ROOM_FOR_ALL);
  const hasRoom = useMinWidth(ROOM_FOR_ALL, false);
  const toggle = (): void => {
    rememberSidebar(!collapsed);
    setCollapsed(!collapsed);
  };
  const narrow = collapsed || !mayHaveRoom;
  return (
    <aside
      aria-label={t.sidebar}
      className={`isolate flex in-data-presenting:hidden w-[53px] shrink-0 flex-col border-r bg-panel max-md:hidden ${narrow ? "" : "max-[1160px]:*:invisible min-[1160px]:w-60"}`}
    >
      <SkipButton />
      <Sidebar narrow={narrow} withChats={hasRoom} onToggle={hasRoom ? toggle : onSheet} />
    </aside>
  );
}

interface FrameProps {
  /** Signing in and joining have no sidebar. */
  bare: boolean;
  initialTheme: Theme;
  initiallyCollapsed: boolean;
  onLocale(locale: Locale): void;
  children: ReactNode;
}

/** What stands around every page. */
export function Frame({ bare, initialTheme, initiallyCollapsed, onLocale, children }: FrameProps): ReactNode {
  const locale = useLocale();
  const [theme, setTheme] = useState(initialTheme);
  const [overlay, show] = useState<Overlay>();
  const shell = {
    theme,
    show,
    setTheme(next: Theme): void {
      applyTheme(next);
      setTheme(next);
    },
    switchLanguage: () => onLocale(locale === "en" ? "zh" : "en"),
  };
  return (
    <ShellContext value={shell}>
      <div className="flex h-dvh overflow-hidden">
        {!bare && <DockedSidebar initiallyCollapsed={initiallyCollapsed} onSheet={() => show("sidebar")} />}
        <div className="flex min-w-0 flex-1 flex-col">
          {bare && (
            <header className="flex h-12 shrink-0 items-center px-2">
              <Brand />
              <AppearanceButtons />
            </header>
          )}
          {children}
          <ToastSlot />
        </div>
      </div>
      {!bare && <Overlays open={overlay} />}
    </ShellContext>
  );
}
