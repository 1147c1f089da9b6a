import { type ComponentProps, useState } from "react";

interface Trigger {
  /** The trigger, while its popup is open or on its way. */
  anchor: HTMLElement | undefined;
  open(trigger: HTMLElement): void;
  close(): void;
  props: ComponentProps<"button">;
}

/** A button that opens a popup whose code loads late. Coming near it starts the download. */
export function useTrigger(preload: () => unknown): Trigger {
  const [anchor, open] = useState<HTMLElement>();
  const close = (): void => open(undefined);
  return {
    anchor,
    open,
    close,
    props: {
      "aria-expanded": anchor !== undefined,
      onPointerEnter: preload,
      onFocus: preload,
      onClick: ({ currentTarget }) => open(anchor ? undefined : currentTarget),
      onKeyDown(event) {
        if (event.key === "ArrowDown" || event.key === "ArrowUp") open(event.currentTarget);
        else if (anchor && event.key === "Escape") close();
        else return anchor && event.key === "Tab" ? close() : undefined;
        event.preventDefault();
      },
    },
  };
}
