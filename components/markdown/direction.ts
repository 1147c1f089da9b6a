import type { Block } from "./block-types";

const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}]/u;

/** The text that a block takes its direction from. */
function leadOf(block: Block | undefined): string {
  if (block?.kind === "list") return leadOf(block.items[0]?.blocks[0]);
  if (block?.kind === "quote") return leadOf(block.blocks[0]);
  if (block?.kind === "table") return block.header.join(" ");
  return block?.kind === "paragraph" || block?.kind === "heading" ? block.text : "";
}

/** By most of its words. The browser's `auto` goes by the first letter, which "Python هي لغة" gets wrong. */
export function directionOf(block: Block | undefined): "rtl" | undefined {
  const text = leadOf(block);
  if (!RIGHT_TO_LEFT.test(text)) return undefined;
  const words = text.replace(/`[^`]*`|https?:\S+/g, "").match(/[\p{L}\p{M}]+/gu) ?? [];
  return 2 * words.filter((word) => RIGHT_TO_LEFT.test(word)).length >= words.length ? "rtl" : undefined;
}
