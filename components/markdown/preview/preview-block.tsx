import { type ReactNode, useEffect, useRef, useState } from "react";
import { Button } from "@/components/ui/button";
import { useText } from "@/lib/client/locale";
import { markdownText } from "@/lib/client/translations/markdown";
import { CodeBlock, type Fence } from "../code-block";

type Ending = "previewLeft" | "previewUnloaded";

/** A frame that failed to load fires `load` too, and is known by its silence. */
const ANSWER_MS = 3000;

/** The other side is lib/server/sandbox-page.ts, which has the rules that hold the page in. */
function Sandbox({ page, onEnd }: { page: string; onEnd(ending: Ending): void }): ReactNode {
  const t = useText(markdownText);
  const frame = useRef<HTMLIFrameElement>(null);
  const [stage, setStage] = useState<"loading" | "asked" | "shown">("loading");

  useEffect(() => {
    const listen = ({ source, data }: MessageEvent): void => {
      if (source !== frame.current?.contentWindow) return;
      if (data === "shown") setStage("shown");
      if (data === "left") onEnd("previewLeft");
    };
    addEventListener("message", listen);
    return () => removeEventListener("message", listen);
  }, [onEnd]);

  useEffect(() => {
    if (stage !== "asked") return;
    frame.current?.contentWindow?.postMessage({ page, title: t.preview }, "*");
    const timer = setTimeout(onEnd, ANSWER_MS, "previewUnloaded");
    return () => clearTimeout(timer);
  }, [stage, page, t, onEnd]);

  return (
    <div className="markdown-preview">
      <iframe
        ref={frame}
        src="/api/sandbox"
        title={t.preview}
        sandbox="allow-scripts allow-forms"
        className={stage === "shown" ? undefined : "invisible"}
        onLoad={() => setStage("asked")}
      />
    </div>
  );
}

/** Nothing runs until Preview is pressed, and that is not remembered: a reload ends a page that hangs. */
export function PreviewBlock({ page, open, ...fence }: Fence & { page: string; open: boolean }): ReactNode {
  const t = useText(markdownText);
  const [state, setState] = useState<Ending | "previewShown">();
  const isShown = state === "previewShown" && !open;
  const toggle = !open && (
    <Button small look="quiet" aria-pressed={isShown} onClick={() => setState(isShown ? undefined : "previewShown")}>
      {t.preview}
    </Button>
  );
  const view = isShown && <Sandbox key={page} page={page} onEnd={setState} />;
  return <CodeBlock {...fence} actions={toggle} view={view} note={!open && state && t[state]} />;
}
