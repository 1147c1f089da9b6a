import { Menu } from "@base-ui/react/menu";
import { type ReactNode, useCallback } from "react";
import { toastError } from "@/lib/client/toasts";
import { type Anchored, backToAnchor, dismissal, layerOf, leaveByKey, PLACEMENT } from "./anchored";
import type { MenuItem } from "./menu-item";

export function MenuPopup({ label, items, ...popup }: Anchored & { label: string; items: MenuItem[] }): ReactNode {
  const { anchor } = popup;
  const focusIfByKey = useCallback(
    (item: HTMLElement | null) => {
      if (anchor.matches(":focus-visible")) requestAnimationFrame(() => item?.focus({ preventScroll: true }));
    },
    [anchor],
  );
  return (
    <Menu.Root open modal={false} onOpenChange={dismissal(popup)}>
      <Menu.Portal container={layerOf(anchor)}>
        <Menu.Positioner {...PLACEMENT} anchor={anchor} align="end">
          <Menu.Popup
            aria-label={label}
            finalFocus={false}
            onKeyDownCapture={leaveByKey(popup)}
            className="popup max-h-(--available-height) min-w-48 max-w-(--available-width) overflow-y-auto p-1"
          >
            {items.map(({ label, icon: Icon, danger, run }, index) => (
              <Menu.Item
                key={label}
                ref={index === 0 ? focusIfByKey : undefined}
                // A button, so that a double click on it is one press.
                nativeButton
                render={<button type="button" />}
                className={`flex min-h-8 pointer-coarse:min-h-10 w-full items-center gap-2.5 rounded-md px-2.5 text-left outline-none data-highlighted:bg-hover ${danger ? "text-danger" : ""}`}
                onClick={() => {
                  backToAnchor(popup);
                  Promise.resolve(run()).catch(toastError);
                }}
              >
                {Icon && <Icon aria-hidden size={15} className={`shrink-0 ${danger ? "" : "text-muted"}`} />}
                {label}
              </Menu.Item>
            ))}
          </Menu.Popup>
        </Menu.Positioner>
      </Menu.Portal>
    </Menu.Root>
  );
}
