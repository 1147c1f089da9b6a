import type { Block, DetailsBlock } from "./block-types";
import { LIMITS } from "./limits";

export interface Fold {
  kind: "fold";
  head: DetailsBlock;
  parts: Part[];
  closed: boolean;
}
export type Part = Block | Fold;

/** Puts what lies between `<details>` and `</details>` into a fold. A tag that is left over stays among the blocks. */
export function fold(blocks: Block[]): Part[] {
  const top: Part[] = [];
  const open: Fold[] = [];
  let tooDeep = 0;
  for (const block of blocks) {
    const inner = open.at(-1);
    const parts = inner?.parts ?? top;
    if (block.kind === "details" && open.length < LIMITS.nesting) {
      const opened: Fold = { kind: "fold", head: block, parts: [], closed: false };
      parts.push(opened);
      open.push(opened);
    } else if (block.kind === "detailsEnd" && inner && tooDeep === 0) {
      inner.closed = true;
      open.pop();
    } else {
      if (block.kind === "details") tooDeep++;
      if (block.kind === "detailsEnd" && tooDeep > 0) tooDeep--;
      parts.push(block);
    }
  }
  return top;
}
