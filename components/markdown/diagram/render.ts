import mermaid, { MermaidError, type RenderResult } from "mermaid";
import { LIMITS } from "../limits";
import type { Drawing, Fault } from "./drawing";

const LABELS_LENGTH = 300;
/** Mermaid loads each kind when it first meets it, and gives a failed download no code. These are browsers' words. */
const FAILED_IMPORT = /dynamically imported module|importing a module script/i;

mermaid.initialize({
  // By tables of Arial's widths, since a picture cannot use the page's fonts.
  deterministic: true,
  // A diagram's own light theme would be unreadable on the dark page.
  secure: ["theme", "darkMode", "fontFamily"],
  // Its own sizes suit a whole page, and a reply has a column.
  flowchart: { minNodeWidth: 48 },
  gantt: { useWidth: 760 },
  limits: { maxSourceLength: LIMITS.diagramLength, maxNodes: LIMITS.diagramNodes, maxEdges: LIMITS.diagramEdges },
});

/** Models often leave a flowchart's label with brackets unquoted, as in `A[Cache (Redis)]`. */
function quoteLabels(source: string): string {
  if (!/^\s*(?:flowchart|graph)\b/m.test(source)) return source;
  const label = /"[^"\n]*"|([[{|])(?![([{/\\])([^"[\]{}|\n]*)([\]}|])/g;
  return source.replace(label, (whole, opener?: string, text = "", closer = "") =>
    opener && text.includes("(") ? `${opener}"${text}"${closer}` : whole,
  );
}

function toUrl({ svg }: RenderResult): string {
  return `data:image/svg+xml,${encodeURIComponent(svg.toWellFormed())}`;
}

const ESCAPED: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', "#39": "'" };

function labelsOf({ svg }: RenderResult): string {
  return Array.from(svg.matchAll(/<text\b[^>]*>(.*?)<\/text>/gs), ([, text = ""]) =>
    text.replace(/<[^>]*>/g, " ").trim(),
  )
    .join(", ")
    .replace(/&(#?\w+);/g, (whole, name) => ESCAPED[name] ?? whole)
    .slice(0, LABELS_LENGTH);
}

function faultOf(error: unknown): Fault {
  if (!(error instanceof MermaidError)) return { fault: "unloaded" };
  if (error.code !== "SYNTAX" && FAILED_IMPORT.test(error.shortMessage)) return { fault: "unloaded" };
  if (error.code === "LIMIT") return { fault: "large" };
  if (error.code === "UNSUPPORTED_DIAGRAM") return { fault: "kind" };
  return { fault: "syntax", line: error.line, cause: error.shortMessage.slice(0, LABELS_LENGTH) };
}

async function attempt(source: string, onLoaded?: () => void): Promise<Drawing> {
  try {
    await mermaid.preload({ types: [mermaid.detectType(source)], themes: ["dark"] });
    onLoaded?.();
    const light = await mermaid.render("diagram", source, { config: { theme: "default" } });
    const dark = await mermaid.render("diagram", source, { config: { theme: "dark" } });
    const [width, height] = [Math.ceil(light.width), Math.ceil(light.height)];
    return { light: toUrl(light), dark: toUrl(dark), width, height, labels: labelsOf(light) };
  } catch (error) {
    return faultOf(error);
  }
}

/** Draws in both themes at once, so that a change of theme, and a saved file, need nothing more. Never rejects. */
export async function renderDiagram(source: string, onLoaded?: () => void): Promise<Drawing> {
  const drawing = await attempt(source, onLoaded);
  if (!("fault" in drawing) || drawing.fault !== "syntax") return drawing;
  const mended = await attempt(quoteLabels(source));
  return "fault" in mended ? drawing : mended;
}
