import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";

export function Notes({ notes }: { notes: readonly string[] }): ReactNode {
  if (notes.length === 0) return null;
  return (
    <Notice tone="warning">
      {notes.map((sentence) => (
        <p key={sentence}>{sentence}</p>
      ))}
    </Notice>
  );
}
