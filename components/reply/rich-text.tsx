import { lazy, type ReactNode, Suspense } from "react";

const Markdown = lazy(async () => ({ default: (await import("@/components/markdown/markdown")).Markdown }));

/** The renderer loads with the first reply; until then the text shows as it is. */
export function RichText({ text, streaming }: { text: string; streaming?: boolean }): ReactNode {
  return (
    <Suspense fallback={<p className="wrap-anywhere whitespace-pre-wrap leading-relaxed">{text}</p>}>
      <Markdown text={text} streaming={streaming} />
    </Suspense>
  );
}
