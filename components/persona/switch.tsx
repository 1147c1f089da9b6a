import type { ReactNode } from "react";

interface SwitchProps {
  on: boolean;
  label: string;
  id?: string;
  describedBy?: string;
  onChange(on: boolean): void;
}

export function Switch({ on, label, id, describedBy, onChange }: SwitchProps): ReactNode {
  return (
    <button
      type="button"
      role="switch"
      id={id}
      aria-checked={on}
      aria-label={label}
      aria-describedby={describedBy}
      onClick={() => onChange(!on)}
      className="flex h-7 w-8 shrink-0 items-center justify-center rounded-lg"
    >
      <span
        className={`flex h-4 w-7 items-center rounded-full border px-px ${on ? "justify-end border-accent bg-accent" : "border-line-strong"}`}
      >
        <span className={`size-3 rounded-full ${on ? "bg-on-accent" : "bg-muted"}`} />
      </span>
    </button>
  );
}
