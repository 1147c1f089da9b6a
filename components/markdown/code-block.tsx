import { type ReactNode, useMemo } from "react";
import { CopyButton } from "@/components/ui/copy-button";
import { useText } from "@/lib/client/locale";
import { markdownText } from "@/lib/client/translations/markdown";
import { onDemand, useOnDemand } from "./on-demand";
import { scrollable } from "./scrollable";

export const highlighter = onDemand(async () => {
  const { registerGrammars, createHighlighter } = await import("./highlight");
  await registerGrammars();
  return { createHighlighter };
});

export function languageOf(info: string): string {
  return /^[^\s:{]{0,30}/.exec(info)?.[0].toLowerCase() ?? "";
}

export interface Fence {
  info: string;
  text: string;
}

interface CodeBlockProps extends Fence {
  /** Buttons before Copy. */
  actions?: ReactNode;
  /** Shown in place of the code. */
  view?: ReactNode;
  note?: ReactNode;
}

export function CodeBlock({ info, text, actions, view, note }: CodeBlockProps): ReactNode {
  const language = languageOf(info);
  const t = useText(markdownText);
  const loaded = useOnDemand(highlighter, language !== "" && language !== "mermaid");
  const highlight = useMemo(() => loaded?.createHighlighter(language), [loaded, language]);
  const code = useMemo(() => (highlight ? highlight(text) : text), [highlight, text]);
  return (
    <div className="markdown-code">
      <div className="markdown-code-head">
        <span>{info || t.code}</span>
        {actions}
        <CopyButton text={text} />
      </div>
      {view || (
        <pre {...scrollable(t.code)}>
          <code>{code}</code>
        </pre>
      )}
      {note && (
        <p role="status" className="markdown-code-note">
          {note}
        </p>
      )}
    </div>
  );
}
