import { type ComponentProps, type ReactNode, useId } from "react";

export const CONTROL =
  "min-w-0 rounded-lg border border-line-strong bg-raised px-2.5 text-ink text-sm -outline-offset-1 disabled:opacity-60";
// A phone zooms in on a field whose text is smaller.
const TYPED = `${CONTROL} pointer-coarse:text-base`;

export function Input({ className = "", ...props }: ComponentProps<"input">): ReactNode {
  return <input className={`${TYPED} h-9 ${className}`} {...props} />;
}

/** For a short, fixed list. A long or growing one takes a `Picker`. */
export function Select({ className = "", ...props }: ComponentProps<"select">): ReactNode {
  return (
    <select className={`${CONTROL} select-arrow h-9 text-ellipsis whitespace-nowrap pr-8 ${className}`} {...props} />
  );
}

export function Textarea({ className = "", ...props }: ComponentProps<"textarea">): ReactNode {
  return <textarea className={`${TYPED} py-2 leading-relaxed ${className}`} {...props} />;
}

interface FieldProps {
  label: string;
  hint?: ReactNode;
  className?: string;
  /** Spread the argument on the control, which ties it to the label and the hint. */
  children(control: { id: string; "aria-describedby"?: string }): ReactNode;
}

export function Field({ label, hint, className = "", children }: FieldProps): ReactNode {
  const id = useId();
  return (
    <div className={`flex min-w-0 flex-col gap-1.5 ${className}`}>
      <label htmlFor={id} className="font-medium">
        {label}
      </label>
      {children({ id, "aria-describedby": hint ? `${id}-hint` : undefined })}
      {hint && (
        <p id={`${id}-hint`} className="text-muted text-xs leading-relaxed">
          {hint}
        </p>
      )}
    </div>
  );
}

export function Checkbox({ children, ...props }: ComponentProps<"input">): ReactNode {
  return (
    <label className="flex min-h-7 items-center gap-2">
      <input type="checkbox" className="size-4 shrink-0" {...props} />
      {children}
    </label>
  );
}
