import type { Leave, SourceChat, SourceMessage, SourceNode } from "./types";
import { distinctKeys, hasText, paragraphs } from "./values";

/** A message with something to show, below the nearest one above it that has too. */
export interface Kept extends SourceMessage {
  key: string;
  above?: Kept;
}

function childrenByParent(nodes: readonly SourceNode[]): Map<string | undefined, SourceNode[]> {
  const children = new Map<string | undefined, SourceNode[]>();
  for (const node of nodes) {
    if (!children.has(node.parent)) children.set(node.parent, []);
    children.get(node.parent)?.push(node);
  }
  return children;
}

/** Every node once, each after its parent. One whose parent is missing, or that closes a circle, becomes a root. */
function parentsFirst(source: readonly SourceNode[]): SourceNode[] {
  const distinct = distinctKeys();
  const nodes = source.map((node) => ({ ...node, key: distinct(node.key) }));
  const byKey = new Map<string | undefined, SourceNode>(nodes.map((node) => [node.key, node]));
  const children = childrenByParent(nodes);
  const ordered = new Set<SourceNode>();
  for (const node of nodes) {
    if (ordered.has(node)) continue;
    const climbed = new Set<SourceNode>();
    let root: SourceNode = node;
    for (let next: SourceNode | undefined = node; next; next = byKey.get(next.parent)) {
      root = next;
      if (climbed.has(next)) break;
      climbed.add(next);
    }
    root.parent = undefined;
    const below = new Set([root]);
    for (const reached of below) {
      ordered.add(reached);
      for (const child of children.get(reached.key) ?? []) below.add(child);
    }
  }
  return [...ordered];
}

function isShown({ role, text, attachments, lost }: SourceMessage): boolean {
  return hasText(text) || (role === "user" && Boolean(attachments?.length || lost?.length));
}

/** Joins a reply to the one above it, unless the chat branches there. Gives what became of each that is gone. */
function joinReplies(messages: readonly Kept[]): Map<Kept | undefined, Kept> {
  const forks = new Map<Kept | undefined, number>();
  for (const { above } of messages) forks.set(above, (forks.get(above) ?? 0) + 1);
  const joined = new Map<Kept | undefined, Kept>();
  for (const message of messages) {
    const { above } = message;
    if (message.role !== "assistant" || above?.role !== "assistant" || forks.get(above) !== 1) continue;
    // It keeps the last piece's key, so a reply that has grown since an earlier import comes as a new version.
    message.text = `${above.text}\n\n${message.text}`;
    message.reasoning = paragraphs([above.reasoning, message.reasoning]);
    message.time = above.time ?? message.time;
    message.model ||= above.model;
    message.above = above.above;
    joined.set(above, message);
  }
  return joined;
}

/** The messages of a chat as one sound tree, parents first, and the one that was on screen. */
export function repair({ nodes, head, splitsReplies }: SourceChat, leave: Leave): { kept: Kept[]; head?: Kept } {
  const kept: Kept[] = [];
  const parents = new Set(nodes.map(({ parent }) => parent));
  /** What each node hands down: the nearest message, and the reasoning that still waits for its reply. */
  const handed = new Map<string | undefined, { nearest?: Kept; waiting?: string }>();
  for (const { key, parent, message } of parentsFirst(nodes)) {
    const { nearest, waiting } = handed.get(parent) ?? {};
    const reasoning = paragraphs([waiting, message?.reasoning]);
    if (message && isShown(message)) {
      if (reasoning && message.role === "user") leave("system");
      const shown = { ...message, key, reasoning, above: nearest };
      kept.push(shown);
      handed.set(key, { nearest: shown });
    } else {
      if (reasoning && !parents.has(key)) leave("system");
      handed.set(key, { nearest, waiting: reasoning });
    }
  }
  const joined = joinReplies(splitsReplies ? kept : []);
  let onScreen = handed.get(head)?.nearest;
  while (joined.has(onScreen)) onScreen = joined.get(onScreen);
  return { kept: kept.filter((message) => !joined.has(message)), head: onScreen };
}
