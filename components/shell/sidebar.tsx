import { ChevronsLeft, ChevronsRight, Command } from "lucide-react";
import { type ReactNode, useCallback } from "react";
import { IconButton } from "@/components/ui/button";
import { useRole } from "@/lib/client/actor";
import { useText } from "@/lib/client/locale";
import { useGo } from "@/lib/client/navigation";
import { shellText } from "@/lib/client/translations/shell";
import { AppearanceButtons, Brand } from "./corner";
import { ChatList, Palette } from "./late-parts";
import { useShell } from "./shell-context";
import { NewChatButton, SidebarLink } from "./sidebar-links";
import { ToastSlot } from "./toasts";

const OWNERS_PAGES = ["compare", "lab", "teach"] as const;
const STUDENTS_PAGES = ["compare", "lessons", "class", "workbench"] as const;

interface SidebarProps {
  /** Collapsed to a strip of icons. */
  narrow?: boolean;
  /** False while the width is unknown, so that a phone does not fetch the list. */
  withChats: boolean;
  onToggle(): void;
}

export function Sidebar({ narrow, withChats, onToggle }: SidebarProps): ReactNode {
  const t = useText(shellText);
  const isOwner = useRole() === "owner";
  const { show } = useShell();
  const go = useGo();
  const toChat = useCallback(() => {
    show();
    go("/");
  }, [show, go]);
  const palette = (
    <IconButton
      icon={Command}
      label={t.palette}
      aria-keyshortcuts="Control+K Meta+K"
      className="size-8! pointer-coarse:size-10!"
      onPointerEnter={Palette.preload}
      onClick={() => show("palette")}
    />
  );
  return (
    <div
      data-tips-aside={narrow || undefined}
      className="flex min-h-0 flex-1 flex-col overflow-y-auto overflow-x-hidden bg-panel"
    >
      <div className={`flex h-12 shrink-0 items-center px-2 ${narrow ? "justify-center" : ""}`}>
        {!narrow && <Brand />}
        {!narrow && palette}
        <IconButton
          data-autofocus
          icon={narrow ? ChevronsRight : ChevronsLeft}
          label={narrow ? t.openSidebar : t.closeSidebar}
          className="size-8! pointer-coarse:size-10!"
          onClick={onToggle}
        />
      </div>
      <nav aria-label={t.pages} className="flex flex-col gap-px px-2 pb-3">
        <NewChatButton narrow={narrow} />
        {(isOwner ? OWNERS_PAGES : STUDENTS_PAGES).map((page) => (
          <SidebarLink key={page} page={page} narrow={narrow} />
        ))}
      </nav>
      <div className="flex min-h-32 flex-1 flex-col">{withChats && !narrow && <ChatList onChosen={toChat} />}</div>
      {!narrow && <ToastSlot />}
      <div className={`flex flex-col gap-px p-2 ${narrow ? "" : "border-t"}`}>
        {isOwner && <SidebarLink page="personas" narrow={narrow} />}
        <div className={`flex items-center gap-px ${narrow ? "flex-col" : ""}`}>
          {isOwner && <SidebarLink page="settings" narrow={narrow} />}
          {narrow && palette}
          <AppearanceButtons />
        </div>
      </div>
    </div>
  );
}
