import type { LucideIcon } from "lucide-react";
import { type ComponentProps, type MouseEvent, type ReactNode, useRef, useState } from "react";

const LOOKS = {
  primary: "bg-accent text-on-accent shadow-xs hover:bg-accent/90",
  plain: "border bg-raised shadow-xs hover:bg-hover",
  quiet:
    "text-muted hover:bg-hover hover:text-ink aria-pressed:bg-hover aria-pressed:text-ink aria-[haspopup]:aria-expanded:bg-hover",
  danger: "border bg-raised text-danger shadow-xs hover:bg-hover",
};
const BASE =
  "inline-flex shrink-0 items-center justify-center gap-1.5 rounded-lg font-medium whitespace-nowrap transition-[background-color] disabled:pointer-events-none disabled:opacity-45 aria-disabled:pointer-events-none aria-disabled:opacity-45";

interface Styling {
  look?: keyof typeof LOOKS;
  small?: boolean;
}
type ButtonProps = ComponentProps<"button"> & Styling;

/** For a link that should look like a button. */
export function buttonClass({ look = "plain", small }: Styling = {}): string {
  return `${BASE} ${LOOKS[look]} ${small ? "h-7 px-2.5 text-xs" : "h-9 px-3.5 text-sm"}`;
}

/** While the promise of a press is pending, another press does nothing, unless the button has become another: Stop. */
function useOnePressAtATime(onClick?: (event: MouseEvent<HTMLButtonElement>) => unknown) {
  const pending = useRef(new Set<string | null>());
  return (event: MouseEvent<HTMLButtonElement>): void => {
    const name = event.currentTarget.ariaLabel ?? event.currentTarget.textContent;
    if (pending.current.has(name)) return;
    const result = onClick?.(event);
    if (!(result instanceof Promise)) return;
    pending.current.add(name);
    result.finally(() => pending.current.delete(name));
  };
}

/** A browser drops the focus of a button that becomes disabled, so this one is only inert until the focus leaves. */
function FocusKeepingButton({ disabled, onClick, ...rest }: ComponentProps<"button">): ReactNode {
  const [focused, setFocused] = useState(false);
  const press = useOnePressAtATime(onClick);
  return (
    <button
      type="button"
      {...rest}
      disabled={disabled && !focused}
      aria-disabled={(disabled && focused) || undefined}
      onClick={disabled ? (event) => event.preventDefault() : press}
      onFocusCapture={() => setFocused(true)}
      onBlurCapture={() => setFocused(false)}
    />
  );
}

export function Button(props: ButtonProps & { icon?: LucideIcon }): ReactNode {
  const { look, small, icon: Icon, className = "", title, children, ...rest } = props;
  return (
    <FocusKeepingButton
      data-tip={title}
      aria-description={title}
      className={`${buttonClass({ look, small })} ${className}`}
      {...rest}
    >
      {Icon && <Icon aria-hidden size={small ? 14 : 16} />}
      {children}
    </FocusKeepingButton>
  );
}

export function IconButton(props: ButtonProps & { icon: LucideIcon; label: string }): ReactNode {
  const { look = "quiet", small, icon: Icon, label, title, className = "", ...rest } = props;
  return (
    <FocusKeepingButton
      aria-label={label}
      aria-description={title}
      data-tip={title ?? label}
      className={`${BASE} ${LOOKS[look]} ${small ? "size-7" : "size-9"} ${className}`}
      {...rest}
    >
      <Icon aria-hidden size={small ? 15 : 17} />
    </FocusKeepingButton>
  );
}
