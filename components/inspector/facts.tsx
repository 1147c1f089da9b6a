import type { ReactNode } from "react";

export type Fact = [name: string, value: string, hint?: string];

export function Facts({ facts }: { facts: readonly Fact[] }): ReactNode {
  return (
    <dl className="flex flex-col gap-1.5 text-[13px] tabular-nums">
      {facts.map(([name, value, hint]) => (
        <div key={name} data-tip={hint} className="flex justify-between gap-4">
          <dt className="shrink-0 text-muted">{name}</dt>
          <dd className="wrap-anywhere text-right">{value}</dd>
        </div>
      ))}
    </dl>
  );
}
