import { type ReactNode, Suspense } from "react";
import { lazyPart } from "@/components/shell/lazy-part";

function PlainText({ text }: { text: string }): ReactNode {
  return (
    <p dir="auto" className="wrap-anywhere whitespace-pre-wrap leading-relaxed">
      {text}
    </p>
  );
}

const Markdown = lazyPart(async () => (await import("@/components/markdown/markdown")).Markdown, PlainText);

/** The renderer loads with the first reply; until then, or offline, the text shows as it is. */
export function RichText(props: { text: string; streaming?: boolean; asCode?: boolean }): ReactNode {
  return (
    <Suspense fallback={<PlainText text={props.text} />}>
      <Markdown {...props} />
    </Suspense>
  );
}
