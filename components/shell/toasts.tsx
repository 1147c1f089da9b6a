import { X } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { createPortal } from "react-dom";
import { Button, IconButton } from "@/components/ui/button";
import { useText } from "@/lib/client/locale";
import { dismissToast, toastError, useToasts } from "@/lib/client/toasts";
import { commonText } from "@/lib/client/translations/common";

/** All outside an open dialog is inert, so toasts move into the topmost one. */
function useTopLayer(active: boolean): Element | null {
  const [layer, setLayer] = useState<Element | null>(null);
  useEffect(() => {
    const find = (): void => setLayer([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body);
    find();
    if (!active) return;
    const observer = new MutationObserver(find);
    observer.observe(document.body, { subtree: true, childList: true, attributeFilter: ["open"] });
    return () => observer.disconnect();
  }, [active]);
  return layer;
}

export function Toasts(): ReactNode {
  const t = useText(commonText);
  const toasts = useToasts((state) => state.toasts);
  const layer = useTopLayer(toasts.length > 0);
  if (!layer) return null;
  return createPortal(
    <div
      aria-live="polite"
      className="pointer-events-none fixed inset-x-3 top-26 z-50 flex flex-col items-center gap-2"
    >
      {toasts.map(({ id, text, undo }) => (
        <div
          key={id}
          className="pointer-events-auto flex max-w-lg items-center gap-2 rounded-xl border bg-raised py-1.5 pr-1.5 pl-3.5 shadow-lg"
        >
          <span className="wrap-anywhere mr-2 min-w-0">{text}</span>
          {undo && (
            <Button
              small
              onClick={() => {
                dismissToast(id);
                Promise.resolve(undo()).catch(toastError);
              }}
            >
              {t.undo}
            </Button>
          )}
          <IconButton small icon={X} label={t.close} onClick={() => dismissToast(id)} />
        </div>
      ))}
    </div>,
    layer,
  );
}
