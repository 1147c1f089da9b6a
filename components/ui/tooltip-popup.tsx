import { Tooltip } from "@base-ui/react/tooltip";
import type { ReactNode } from "react";
import { layerOf, PLACEMENT } from "./anchored";

/** Hidden from screen readers, which have the same words from the control itself. */
export function TooltipPopup({ anchor }: { anchor: HTMLElement }): ReactNode {
  return (
    <Tooltip.Root open disableHoverablePopup>
      <Tooltip.Portal container={layerOf(anchor)}>
        <Tooltip.Positioner
          {...PLACEMENT}
          anchor={anchor}
          side={anchor.closest("[data-tips-aside]") ? "right" : "bottom"}
          sideOffset={6}
          className="pointer-events-none z-50 data-anchor-hidden:hidden"
        >
          <Tooltip.Popup
            aria-hidden
            data-testid="tooltip"
            className="wrap-anywhere max-w-64 animate-appear rounded-md bg-ink px-2 py-1 text-ground text-xs"
          >
            {anchor.dataset.tip}
          </Tooltip.Popup>
        </Tooltip.Positioner>
      </Tooltip.Portal>
    </Tooltip.Root>
  );
}
