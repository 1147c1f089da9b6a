import type { ReactNode } from "react";
import { Dialog } from "@/components/ui/dialog";
import { useText } from "@/lib/client/locale";
import { paletteText } from "@/lib/client/translations/palette";

const SHORTCUTS = [
  ["openPalette", "Mod K"],
  ["showShortcuts", "Mod /"],
  ["newChat", "Mod Shift O"],
  ["send", "Enter"],
  ["newLine", "Shift Enter"],
  ["recall", "↑ ↓"],
  ["complete", "/ @"],
  ["escape", "Esc"],
  ["save", "Mod S"],
  ["present", "← →"],
] as const;

export function ShortcutList({ onClose }: { onClose(): void }): ReactNode {
  const t = useText(paletteText);
  const modifier = /Mac|iPhone|iPad/.test(navigator.userAgent) ? "⌘" : "Ctrl";
  return (
    <Dialog title={t.shortcuts} onClose={onClose}>
      <dl className="flex flex-col gap-2">
        {SHORTCUTS.map(([name, keys]) => (
          <div key={name} className="flex items-center justify-between gap-3">
            <dt>{t[name]}</dt>
            <dd className="flex shrink-0 gap-1">
              {keys.split(" ").map((key) => (
                <kbd key={key} className="min-w-6 rounded border bg-panel px-1.5 py-0.5 text-center font-sans text-xs">
                  {key === "Mod" ? modifier : key}
                </kbd>
              ))}
            </dd>
          </div>
        ))}
      </dl>
    </Dialog>
  );
}
