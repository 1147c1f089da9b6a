import { type ReactNode, useEffect, useState } from "react";
import { Dialog } from "@/components/ui/dialog";
import { loadChats, newChat } from "@/lib/client/chat/store";
import { useText } from "@/lib/client/locale";
import { useGo } from "@/lib/client/navigation";
import { shellText } from "@/lib/client/translations/shell";
import { Palette, ShortcutList, useOfflineParts } from "./late-parts";
import { type Overlay, useShell } from "./shell-context";
import { Sidebar } from "./sidebar";

function useShortcuts(): void {
  const { show } = useShell();
  const go = useGo();
  useEffect(() => {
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
  }, [show, go]);
}

/** Keys that are pressed while the palette's code is on its way go to its query, and not into the composer. */
function PaletteWithQuery({ onClose }: { onClose(): void }): ReactNode {
  const [query, setQuery] = useState("");
  useEffect(() => {
    const onKeyDown = (event: KeyboardEvent): void => {
      if (event.metaKey || event.ctrlKey || document.querySelector("dialog[open] [data-palette]")) return;
      if (event.key === "Escape") onClose();
      else if (event.key.length === 1) setQuery((typed) => typed + event.key);
      event.preventDefault();
      event.stopPropagation();
    };
    addEventListener("keydown", onKeyDown, true);
    return () => removeEventListener("keydown", onKeyDown, true);
  }, [onClose]);
  return <Palette query={query} onQuery={setQuery} onClose={onClose} />;
}

export function Overlays({ open }: { open: Overlay | undefined }): ReactNode {
  const t = useText(shellText);
  const { show } = useShell();
  useShortcuts();
  useOfflineParts();
  const close = (): void => show();
  if (open === "palette") return <PaletteWithQuery onClose={close} />;
  if (open === "shortcuts") return <ShortcutList onClose={close} />;
  return (
    open && (
      <Dialog bare title={t.sidebar} shape="left" onClose={close}>
        <Sidebar withChats onToggle={close} />
      </Dialog>
    )
  );
}
