import { Ellipsis } from "lucide-react";
import type { ReactNode } from "react";
import { preloadable } from "@/components/shell/lazy-part";
import { IconButton } from "./button";
import type { MenuItem } from "./menu-item";
import { useTrigger } from "./use-trigger";

export type { MenuItem };

export const MenuPopup = preloadable(async () => (await import("./menu-popup")).MenuPopup);

export function Menu({ label, items, className }: { label: string; items: MenuItem[]; className?: string }): ReactNode {
  const { anchor, close, props } = useTrigger(MenuPopup.preload);
  return (
    <>
      <IconButton {...props} small icon={Ellipsis} label={label} aria-haspopup="menu" className={className} />
      {anchor && <MenuPopup anchor={anchor} label={label} items={items} onClose={close} />}
    </>
  );
}
