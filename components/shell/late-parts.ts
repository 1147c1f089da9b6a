import { useEffect } from "react";
import { MenuPopup } from "@/components/ui/menu";
import { PickerPopup } from "@/components/ui/picker";
import { isListed, useChats } from "@/lib/client/chat/store";
import { preloadable } from "./lazy-part";

export const ChatList = preloadable(async () => (await import("@/components/chat/chat-list")).ChatList);
export const Palette = preloadable(async () => (await import("./palette")).Palette);
export const ShortcutList = preloadable(async () => (await import("./shortcut-list")).ShortcutList);

const QUIET_MS = 1000;

/** Once there is a chat to keep, fetches in a quiet moment what must also work without the server. */
export function useOfflineParts(): void {
  const isTime = useChats(
    ({ chats, live }) => !Object.values(live).some(Boolean) && Object.values(chats).some(isListed),
  );
  useEffect(() => {
    if (!isTime) return;
    const timer = setTimeout(async () => {
      for (const part of [ChatList, Palette, ShortcutList, MenuPopup, PickerPopup]) await part.preload();
    }, QUIET_MS);
    return () => clearTimeout(timer);
  }, [isTime]);
}
