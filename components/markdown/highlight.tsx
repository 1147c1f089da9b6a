import { common, createLowlight } from "lowlight";
import type { ReactNode } from "react";
import { LIMITS } from "./limits";

const lowlight = createLowlight();
type Node = ReturnType<typeof lowlight.highlight>["children"][number];

const STRETCH_LINES = 16;
const LONGEST_STRETCH_LINES = 128;
const GRAMMARS_AT_ONCE = 8;

/** A few at a time: all of them in one task would hold the page. */
export async function registerGrammars(): Promise<void> {
  for (const [index, [name, grammar]] of Object.entries(common).entries()) {
    if (index % GRAMMARS_AT_ONCE === 0) await new Promise((resolve) => setTimeout(resolve));
    lowlight.register(name, grammar);
  }
}

function lengthOf(node: Node): number {
  if (node.type === "element") return node.children.reduce((sum, child) => sum + lengthOf(child), 0);
  return node.type === "text" ? node.value.length : 0;
}

function draw(node: Node, key: number): ReactNode {
  if (node.type !== "element") return node.type === "text" ? node.value : null;
  return (
    <span key={key} className={[node.properties.className].flat().join(" ")}>
      {node.children.map(draw)}
    </span>
  );
}

function colour(language: string, code: string): Node[] {
  if (code.length > LIMITS.highlightLength) return [{ type: "text", value: code }];
  return lowlight.highlight(language, code).children;
}

/** The first lines of `code`, cut where no comment or string is open. It is finished if more text cannot change it. */
function firstStretch(language: string, code: string): { nodes: Node[]; finishedLength?: number } {
  for (let lines = STRETCH_LINES; ; lines *= 2) {
    const parts = code.split("\n", lines + 1);
    if (parts.length <= lines) return { nodes: colour(language, code) };
    const text = `${parts.slice(0, lines).join("\n")}\n`;
    const nodes = colour(language, text);
    const last = nodes.at(-1);
    if (last?.type !== "element" || lines >= LONGEST_STRETCH_LINES) return { nodes, finishedLength: text.length };
    const cut = text.slice(0, -lengthOf(last)).lastIndexOf("\n") + 1;
    if (cut > 0) return { nodes: colour(language, text.slice(0, cut)), finishedLength: cut };
  }
}

/** Makes a highlighter for one growing block. It works in stretches of lines, and keeps those that are finished. */
export function createHighlighter(language: string): ((code: string) => ReactNode) | undefined {
  if (!lowlight.registered(language)) return undefined;
  let finished: ReactNode[] = [];
  let offset = 0;
  let basis = "";
  return (code) => {
    if (!code.startsWith(basis)) [finished, offset] = [[], 0];
    basis = code.slice(0, Math.max(0, code.lastIndexOf("\n")));
    for (;;) {
      const { nodes, finishedLength } = firstStretch(language, code.slice(offset));
      const stretch = <span key={offset}>{nodes.map(draw)}</span>;
      if (finishedLength === undefined) return [...finished, stretch];
      finished.push(stretch);
      offset += finishedLength;
    }
  };
}
