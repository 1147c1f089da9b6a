// biome-ignore-all lint/performance/noImgElement: a data URL has nothing to optimise.
import { Shrink } from "lucide-react";
import { type CSSProperties, type ReactNode, type Ref, useCallback, useEffect, useState } from "react";
import { Button, IconButton } from "@/components/ui/button";
import { formatCount } from "@/lib/client/format";
import { type Text, useText } from "@/lib/client/locale";
import { markdownText } from "@/lib/client/translations/markdown";
import { CodeBlock, type Fence } from "../code-block";
import { LIMITS } from "../limits";
import { scrollable } from "../scrollable";
import { draw, knownDrawing } from "./draw";
import type { Drawing, Fault, Picture } from "./drawing";

function describe(drawing: Fault, t: Text<typeof markdownText>): string {
  switch (drawing.fault) {
    case "syntax":
      return t.diagramSyntax(drawing.line, drawing.cause);
    case "kind":
      return t.diagramKind;
    case "large":
      return t.diagramLarge(formatCount(LIMITS.diagramLength), LIMITS.diagramNodes, LIMITS.diagramEdges);
    case "slow":
      return t.diagramSlow(LIMITS.diagramSeconds);
    case "unloaded":
      return t.diagramUnloaded;
  }
}

function PictureView({ picture, fit, ref }: { picture: Picture; fit?: boolean; ref?: Ref<HTMLDivElement> }): ReactNode {
  const t = useText(markdownText);
  const { light, dark, labels, width, height } = picture;
  const style = { "--width": `${width}px` } as CSSProperties;
  return (
    <div ref={ref} className="markdown-diagram" data-fit={fit || undefined} style={style} {...scrollable(t.diagram)}>
      <img src={light} alt={t.diagramOf(labels)} width={width} height={height} className="dark:hidden" />
      <img src={dark} alt={t.diagramOf(labels)} width={width} height={height} className="hidden dark:block" />
    </div>
  );
}

/** Shows the source until the fence is finished and drawn, so that half a diagram raises no error. */
export function DiagramBlock({ open, ...fence }: Fence & { open: boolean }): ReactNode {
  const t = useText(markdownText);
  const { text } = fence;
  const [result, setResult] = useState<{ text: string; drawing: Drawing }>();
  const [showsSource, setShowsSource] = useState(false);
  const [fit, setFit] = useState(false);
  const [isWide, setIsWide] = useState(false);
  const isSettled = result?.text === text;
  const drawing = isSettled ? result.drawing : open ? undefined : knownDrawing(text);

  useEffect(() => {
    if (open || isSettled) return;
    let isWanted = true;
    void draw(text).then((drawing) => isWanted && setResult({ text, drawing }));
    return () => {
      isWanted = false;
    };
  }, [open, isSettled, text]);

  const watchWidth = useCallback((box: HTMLDivElement) => {
    const observer = new ResizeObserver(() => setIsWide(box.scrollWidth > box.clientWidth));
    observer.observe(box);
    return () => observer.disconnect();
  }, []);

  if (!drawing) return <CodeBlock {...fence} />;
  if ("fault" in drawing) {
    const again = drawing.fault === "unloaded" && (
      <Button small look="quiet" onClick={() => setResult(undefined)}>
        {t.drawAgain}
      </Button>
    );
    return <CodeBlock {...fence} actions={again} note={describe(drawing, t)} />;
  }
  const actions = (
    <>
      {(isWide || fit) && !showsSource && (
        <IconButton small icon={Shrink} label={t.fit} aria-pressed={fit} onClick={() => setFit(!fit)} />
      )}
      <Button small look="quiet" aria-pressed={showsSource} onClick={() => setShowsSource(!showsSource)}>
        {t.source}
      </Button>
    </>
  );
  const view = !showsSource && <PictureView ref={watchWidth} picture={drawing} fit={fit} />;
  return <CodeBlock {...fence} actions={actions} view={view} />;
}

/** For a file with no script. Until it is given its drawing, it only names the source that it wants drawn. */
export function SavedDiagram({ drawing, ...fence }: Fence & { drawing?: Drawing }): ReactNode {
  const t = useText(markdownText);
  if (!drawing) return <div data-undrawn={fence.text} />;
  if ("fault" in drawing) return <CodeBlock {...fence} note={describe(drawing, t)} />;
  const view = (
    <>
      <PictureView picture={drawing} />
      <details className="markdown-code-note print:hidden">
        <summary>{t.source}</summary>
        <pre {...scrollable(t.code)}>
          <code>{fence.text}</code>
        </pre>
      </details>
    </>
  );
  return <CodeBlock {...fence} view={view} />;
}
