import { ChevronDown } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useId, useState } from "react";
import { preloadable } from "@/components/shell/lazy-part";
import { CONTROL } from "./field";
import type { PickerGroup } from "./picker-options";
import { useTrigger } from "./use-trigger";

export const PickerPopup = preloadable(async () => (await import("./picker-popup")).PickerPopup);

export interface PickerLook {
  label: string;
  id?: string;
  /** For a header. */
  borderless?: boolean;
  className?: string;
}

interface PickerProps extends PickerLook {
  value: string;
  /** Called only while the list is open. */
  groups(): PickerGroup[];
  onChange(value: string): void;
  /** What the closed picker shows. */
  children: ReactNode;
}

const BORDERLESS = "min-w-0 rounded-lg px-2 -outline-offset-2 hover:bg-hover aria-expanded:bg-hover";
const NOTHING_TYPED = { text: "", entered: false };

/** A searchable list behind a plain button. What is typed before the list has loaded is handed on to it. */
export function Picker(props: PickerProps): ReactNode {
  const { id, label, borderless, className = "", value, groups, onChange, children } = props;
  const trigger = useTrigger(PickerPopup.preload);
  const { anchor } = trigger;
  const popupId = useId();
  const [typed, setTyped] = useState(NOTHING_TYPED);
  if (!anchor && typed !== NOTHING_TYPED) setTyped(NOTHING_TYPED);
  const onKeyDown = (event: KeyboardEvent<HTMLButtonElement>): void => {
    const { key, ctrlKey, metaKey, altKey } = event;
    const isText = key.length === 1 && !(ctrlKey || metaKey || altKey) && (key !== " " || typed.text !== "");
    if (isText) setTyped({ text: typed.text + key, entered: false });
    else if (key === "Enter" && typed.text) setTyped({ ...typed, entered: true });
    else {
      trigger.props.onKeyDown?.(event);
      return;
    }
    event.preventDefault();
    trigger.open(event.currentTarget);
  };
  return (
    <>
      <button
        {...trigger.props}
        id={id}
        type="button"
        role="combobox"
        aria-label={label}
        aria-haspopup="dialog"
        aria-expanded={anchor !== undefined}
        aria-controls={anchor && popupId}
        value={value}
        onKeyDown={onKeyDown}
        className={`inline-flex h-9 items-center gap-1.5 text-left ${borderless ? BORDERLESS : CONTROL} ${className}`}
      >
        {children}
        <ChevronDown aria-hidden size={14} className={`shrink-0 text-muted ${borderless ? "" : "ml-auto"}`} />
      </button>
      {anchor && (
        <PickerPopup
          id={popupId}
          anchor={anchor}
          label={label}
          value={value}
          groups={groups()}
          query={typed.text}
          entered={typed.entered}
          onQuery={(text) => setTyped({ text, entered: false })}
          onChoose={(next) => next !== value && onChange(next)}
          onClose={trigger.close}
        />
      )}
    </>
  );
}
