import { memo, type ReactNode, useMemo } from "react";
import { useText } from "@/lib/client/locale";
import { markdownText } from "@/lib/client/translations/markdown";
import type { Formula } from "./math-syntax";
import { onDemand, useOnDemand } from "./on-demand";
import { scrollable } from "./scrollable";

export const typesetter = onDemand(() => import("./typeset"));

export const FormulaView = memo(function FormulaView({ raw, tex, display }: Formula): ReactNode {
  const t = useText(markdownText);
  const katex = useOnDemand(typesetter);
  const markup = useMemo(() => katex?.typeset(tex, display), [katex, tex, display]);
  if (!markup) return <span className="markdown-tex">{raw}</span>;
  const frame = display ? { className: "markdown-formula", ...scrollable(t.formula) } : {};
  // KaTeX escapes its input and, with trust off, makes no links or images.
  return <span {...frame} data-tex={raw} dangerouslySetInnerHTML={{ __html: markup }} />;
});
