import { X } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { createPortal } from "react-dom";
import { create } from "zustand";
import { Button, IconButton } from "@/components/ui/button";
import { useText } from "@/lib/client/locale";
import { dismissToast, toastError, useToasts } from "@/lib/client/toasts";
import { commonText } from "@/lib/client/translations/common";

/**
 * Toasts take room of their own, and so cover nothing: in the sidebar, or else under the page. All outside an open
 * dialog is inert, so they move to the foot of the topmost one.
 */
function findPlace(): Element | null {
  const slots = [...document.querySelectorAll("[data-toast-slot]")];
  const isPresenting = "presenting" in document.documentElement.dataset;
  return [...document.querySelectorAll("dialog[open]")].at(-1) ?? slots.at(isPresenting ? -1 : 0) ?? null;
}

const usePlaceStore = create<{ place: Element | null }>(() => ({ place: null }));
const settle = (): void => usePlaceStore.setState({ place: findPlace() });

/** The region moves in before any toast does, or a screen reader would miss the first. */
export function ToastSlot(): ReactNode {
  useEffect(() => {
    settle();
    return settle;
  }, []);
  return <div data-toast-slot />;
}

function usePlace(active: boolean): Element | null {
  const place = usePlaceStore((state) => state.place);
  useEffect(() => {
    settle();
    if (!active) return;
    const observer = new MutationObserver(settle);
    observer.observe(document, { subtree: true, childList: true, attributeFilter: ["open", "data-presenting"] });
    return () => observer.disconnect();
  }, [active]);
  return place;
}

export function Toasts(): ReactNode {
  const t = useText(commonText);
  const { toasts, Card } = useToasts();
  const place = usePlace(toasts.length > 0 || !!Card);
  if (!place) return null;
  return createPortal(
    <div
      aria-live="polite"
      data-testid="toasts"
      className="@container flex max-h-[40dvh] shrink-0 flex-col items-center gap-1.5 overflow-y-auto not-empty:p-2"
    >
      {Card && <Card />}
      {toasts.map(({ id, text, undo }) => (
        <div
          key={id}
          className="grid w-full max-w-xl animate-appear grid-cols-[1fr_auto] items-start gap-x-1 rounded-xl border border-line-strong bg-raised p-1.5 pl-3 text-[13px] shadow-xs @xs:grid-cols-[1fr_auto_auto]"
        >
          <span className="wrap-anywhere min-w-0 py-1 leading-5">{text}</span>
          {undo && (
            <Button
              small
              className="@max-xs:row-start-2 @max-xs:mb-1 justify-self-start"
              onClick={() => {
                dismissToast(id);
                Promise.resolve(undo()).catch(toastError);
              }}
            >
              {t.undo}
            </Button>
          )}
          <IconButton
            small
            className="-col-end-1 row-start-1"
            icon={X}
            label={t.close}
            onClick={() => dismissToast(id)}
          />
        </div>
      ))}
    </div>,
    place,
  );
}
