import { type ReactNode, useEffect, useRef, useState } from "react";
import { Button } from "@/components/ui/button";
import { useText } from "@/lib/client/locale";
import { markdownText } from "@/lib/client/translations/markdown";
import { CodeBlock, type Fence } from "../code-block";
import { hasScripts, holdsScripts, withoutHints } from "./page";

type Ending = "previewLeft" | "previewUnloaded";

/** A frame that failed to load fires `load` too, and is known by its silence. */
const ANSWER_MS = 3000;

/** The other side is lib/server/sandbox-page.ts, which has the rules that hold the page in. */
function Sandbox({ page, runs, onEnd }: { page: string; runs: boolean; onEnd(ending: Ending): void }): ReactNode {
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
    frame.current?.contentWindow?.postMessage({ page: runs ? page : withoutHints(page), runs, title: t.preview }, "*");
    const timer = setTimeout(onEnd, ANSWER_MS, "previewUnloaded");
    return () => clearTimeout(timer);
  }, [stage, page, runs, t, onEnd]);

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
  const [allowed, allow] = useState<string>();
  const runs = isShown && (holdsScripts(navigator.userAgent) || allowed === page);
  const view = isShown && <Sandbox key={runs + page} page={page} runs={runs} onEnd={setState} />;
  const offer = isShown && !holdsScripts(navigator.userAgent) && hasScripts(page) && (
    <>
      {runs ? t.scriptsOn : t.scriptsOff}{" "}
      <button type="button" className="link" onClick={() => allow(runs ? undefined : page)}>
        {runs ? t.stopScripts : t.runScripts}
      </button>
    </>
  );
  return <CodeBlock {...fence} actions={toggle} view={view} note={offer || (!open && state && t[state])} />;
}
