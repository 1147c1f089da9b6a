import type { ReactNode } from "react";

export function Markdown({ text, streaming }: { text: string; streaming?: boolean }): ReactNode {
  return (
    <div className="markdown whitespace-pre-wrap" data-streaming={streaming || undefined}>
      {text}
    </div>
  );
}
