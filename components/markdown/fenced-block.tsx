import { memo, type ReactNode, use } from "react";
import { CodeBlock, type Fence, languageOf } from "./code-block";
import { DiagramBlock, SavedDiagram } from "./diagram/diagram-block";
import { FencesContext } from "./fences-context";
import { pageOf } from "./preview/page";
import { PreviewBlock } from "./preview/preview-block";

/** Code, a diagram, or a page with its preview. With `open`, it is still growing. */
export const FencedBlock = memo(function FencedBlock({ open, ...fence }: Fence & { open: boolean }): ReactNode {
  const { asCode, drawings } = use(FencesContext);
  const language = languageOf(fence.info);
  if (language === "mermaid" && !asCode) {
    return drawings ? (
      <SavedDiagram {...fence} drawing={drawings.get(fence.text)} />
    ) : (
      <DiagramBlock {...fence} open={open} />
    );
  }
  const page = drawings ? undefined : pageOf(language, fence.text);
  return page === undefined ? <CodeBlock {...fence} /> : <PreviewBlock {...fence} page={page} open={open} />;
});
