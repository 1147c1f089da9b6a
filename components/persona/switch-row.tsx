import { type ReactNode, useId } from "react";
import { Switch } from "./switch";

interface RowProps {
  title: string;
  note: string;
  figure?: string;
  on: boolean;
  onChange(on: boolean): void;
  children?: ReactNode;
}

export function SwitchRow({ title, note, figure, on, onChange, children }: RowProps): ReactNode {
  const id = useId();
  return (
    <li className="flex gap-2 pb-1">
      <Switch id={id} on={on} label={title} describedBy={`${id}-note`} onChange={onChange} />
      <div className="min-w-0 flex-1">
        <div className="flex items-baseline justify-between gap-2 pt-1">
          <label htmlFor={id}>{title}</label>
          <span className="shrink-0 text-muted text-xs tabular-nums">{figure}</span>
        </div>
        <p id={`${id}-note`} className="text-muted text-xs">
          {note}
        </p>
        {children}
      </div>
    </li>
  );
}
