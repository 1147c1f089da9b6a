import { memo, type ReactNode, useMemo } from "react";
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

export const CodeBlock = memo(function CodeBlock({ info, text }: { info: string; text: string }): ReactNode {
  const language = /^[^\s:{]{0,30}/.exec(info)?.[0] ?? "";
  const t = useText(markdownText);
  const loaded = useOnDemand(highlighter, language !== "");
  const highlight = useMemo(() => loaded?.createHighlighter(language.toLowerCase()), [loaded, language]);
  return (
    <div className="markdown-code">
      <div className="markdown-code-head">
        <span>{info || t.code}</span>
        <CopyButton text={text} />
      </div>
      <pre {...scrollable(t.code)}>
        <code>{highlight ? highlight(text) : text}</code>
      </pre>
    </div>
  );
});
