import { X } from "lucide-react";
import { type ReactNode, useEffect, useId, useRef } from "react";
import { useText } from "@/lib/client/locale";
import { commonText } from "@/lib/client/translations/common";
import { IconButton } from "./button";

const CENTRED = "m-auto max-h-[88dvh] w-[calc(100%-1.5rem)] animate-appear rounded-2xl border";
const SHAPES = {
  narrow: `${CENTRED} max-w-lg`,
  middling: `${CENTRED} max-w-3xl`,
  wide: `${CENTRED} max-w-5xl`,
  screen: "size-full max-h-none max-w-none",
  top: "mx-auto mt-[min(14dvh,8rem)] max-h-[76dvh] w-[calc(100%-1.5rem)] max-w-xl animate-appear rounded-2xl border",
  left: "h-dvh max-h-none w-72 max-w-[88vw] animate-from-left border-r bg-panel!",
  right: "ml-auto h-dvh max-h-none w-full max-w-xl animate-from-right sm:border-l",
};

interface DialogProps {
  title: string;
  /** `left` and `right` are the sheets that side panels become on a phone. */
  shape?: keyof typeof SHAPES;
  /** Its content draws the heading and the way out. */
  bare?: boolean;
  onClose(): void;
  children: ReactNode;
}

/** Open while it is mounted. The browser's own modal dialog traps the focus, and handles Escape. */
export function Dialog({ title, shape = "narrow", bare, onClose, children }: DialogProps): ReactNode {
  const t = useText(commonText);
  const ref = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useEffect(() => {
    const opener = document.activeElement;
    ref.current?.showModal();
    ref.current?.querySelector<HTMLElement>("[data-autofocus]")?.focus();
    return () => {
      if (opener instanceof HTMLElement) opener.focus();
    };
  }, []);
  // Where it holds something marked `data-unsaved`, only its own button closes it.
  const mayLose = (): boolean => Boolean(ref.current?.querySelector("[data-unsaved]"));
  const isSheet = bare || shape === "left" || shape === "right";
  return (
    <dialog
      ref={ref}
      aria-label={bare ? title : undefined}
      aria-labelledby={bare ? undefined : titleId}
      onClose={(event) => event.target === ref.current && onClose()}
      // The second half of a double click on the opener lands on the backdrop.
      onMouseDown={(event) => event.target === ref.current && event.detail < 2 && !mayLose() && onClose()}
      onCancel={(event) => event.target === ref.current && mayLose() && event.preventDefault()}
      className={`flex-col bg-ground text-ink shadow-2xl open:flex ${SHAPES[shape]}`}
    >
      {!bare && (
        <div className="flex h-12 shrink-0 items-center justify-between gap-3 border-b pr-1.5 pl-4">
          <h2 id={titleId} className="truncate font-semibold text-[15px]">
            {title}
          </h2>
          <IconButton icon={X} label={t.close} onClick={onClose} />
        </div>
      )}
      <div className={`flex min-h-0 flex-auto flex-col ${isSheet ? "" : "gap-4 overflow-y-auto p-4 *:shrink-0"}`}>
        {children}
      </div>
    </dialog>
  );
}
