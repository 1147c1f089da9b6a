import { Ellipsis, type LucideIcon } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useId, useRef, useState } from "react";
import { toastError } from "@/lib/client/toasts";
import { IconButton } from "./button";

export interface MenuItem {
  label: string;
  icon?: LucideIcon;
  danger?: boolean;
  run(): unknown;
}

const WIDTH = 224;
const ROW_HEIGHT = 36;
const MARGIN = 8;

function moveFocus(event: KeyboardEvent<HTMLElement>): void {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const items = [...event.currentTarget.querySelectorAll("button")];
  items.at((items.indexOf(event.target as HTMLButtonElement) + step) % items.length)?.focus();
}

/** The browser's popover gives light dismissal, Escape and a place above everything else. */
export function Menu({ label, items, className }: { label: string; items: MenuItem[]; className?: string }): ReactNode {
  const id = useId();
  const popover = useRef<HTMLDivElement>(null);
  const [place, setPlace] = useState<{ top: number; left: number }>();
  const measure = (button: HTMLElement): void => {
    const { bottom, right } = button.getBoundingClientRect();
    const top = Math.min(bottom, innerHeight - items.length * ROW_HEIGHT - 2 * MARGIN);
    setPlace({ top, left: Math.max(MARGIN, right - WIDTH) });
  };
  return (
    <>
      <IconButton
        small
        icon={Ellipsis}
        label={label}
        aria-haspopup="menu"
        popoverTarget={id}
        className={className}
        onClick={(event) => measure(event.currentTarget)}
      />
      <div
        id={id}
        ref={popover}
        popover="auto"
        role="menu"
        aria-label={label}
        style={{ ...place, width: WIDTH }}
        onToggle={(event) => event.newState === "open" && popover.current?.querySelector("button")?.focus()}
        onKeyDown={moveFocus}
        className="inset-auto rounded-xl border bg-raised p-1 text-ink text-sm shadow-lg"
      >
        {place &&
          items.map(({ label, icon: Icon, danger, run }) => (
            <button
              key={label}
              type="button"
              role="menuitem"
              className={`flex h-9 w-full items-center gap-2 rounded-lg px-2.5 text-left hover:bg-hover ${danger ? "text-danger" : ""}`}
              onClick={() => {
                popover.current?.hidePopover();
                Promise.resolve(run()).catch(toastError);
              }}
            >
              {Icon && <Icon aria-hidden size={15} />}
              {label}
            </button>
          ))}
      </div>
    </>
  );
}
