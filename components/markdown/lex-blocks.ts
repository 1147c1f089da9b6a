import { Lexer, Marked, type Token, Tokenizer, type TokenizerExtension, type Tokens, type TokensList } from "marked";
import type { Block, Item, PlacedBlock, TableBlock } from "./block-types";
import { DETAILS_TAG, detailsTags } from "./details-syntax";
import { beforeNote, NOTE_LINE, noteStart, readNote } from "./footnote-syntax";
import { LIMITS } from "./limits";
import { blockMath, MATH_FENCE_LINE } from "./math-syntax";
import { readMarkdownFence } from "./nested-fence";
import { readTable } from "./table-syntax";

const DEFINITION = /^ {0,3}\[([^\]\n]{1,200})\]: *<?((?:https?|mailto):[^\s>]+)>?(?: +["'(].*["')])? *(?=\n|$)/i;

class BlockLexer extends Lexer {
  /** For each top-level token, how much source was left at its start. Raw lengths do not add up to the source. */
  readonly remaining: number[] = [];
  depth = 0;

  override blockTokens(source: string, tokens?: Token[], clipped?: boolean): TokensList;
  override blockTokens(source: string, tokens: Token[] = [], clipped = false): Token[] {
    if (this.depth > LIMITS.nesting) {
      tokens.push({ type: "plain", raw: source });
      return tokens;
    }
    this.depth++;
    super.blockTokens(source, tokens, clipped);
    this.depth--;
    return tokens;
  }
}

/** Runs before every block. It notes the place, and reads footnotes and link definitions, which count at the top level only. */
const topLevel: TokenizerExtension = {
  name: "definition",
  level: "block",
  start(source) {
    return this.lexer instanceof BlockLexer && this.lexer.depth === 1 ? noteStart(source) : undefined;
  },
  tokenizer(source, tokens) {
    if (!(this.lexer instanceof BlockLexer) || this.lexer.depth > 1) return undefined;
    this.lexer.remaining[tokens.length] = source.length;
    const note = readNote(source);
    if (note) return { type: "note", ...note, tokens: this.lexer.blockTokens(note.text) };
    const [raw, label, href] = DEFINITION.exec(source) ?? [];
    return raw ? { type: "definition", raw, label, href } : undefined;
  },
};

// An override returns undefined for "no such block here", and false to let marked decide.
const { defaults: options } = new Marked({
  gfm: true,
  // The last extension runs first.
  extensions: [blockMath, detailsTags, topLevel],
  tokenizer: {
    html: () => undefined,
    // marked would swallow a line such as "[1]: Smith".
    def: () => undefined,
    lheading(source) {
      const heading = this.rules.block.lheading.exec(source)?.[0];
      return heading && ![MATH_FENCE_LINE, DETAILS_TAG, NOTE_LINE].some((line) => line.test(heading))
        ? false
        : undefined;
    },
    fences: (source) => readMarkdownFence(source) ?? false,
    table(source) {
      const { table } = this.rules.block;
      return table.test(source) ? readTable(beforeNote(source), table) : undefined;
    },
    list(source) {
      return this.rules.block.list.test(source) ? Tokenizer.prototype.list.call(this, beforeNote(source)) : undefined;
    },
    blockquote(source) {
      return /^ {0,3}>/.test(source) ? Tokenizer.prototype.blockquote.call(this, beforeNote(source)) : undefined;
    },
    // A line of a list item, which may end in a closing tag.
    text(source) {
      const line = this.rules.block.text.exec(source)?.[0] ?? "";
      const end = line.search(DETAILS_TAG);
      return end > 0 ? Tokenizer.prototype.text.call(this, line.slice(0, end)) : false;
    },
  },
});

function toItem(item: Tokens.ListItem): Item {
  const blocks = item.tokens.flatMap(toBlock);
  // marked leaves the box in the text of a loose list only.
  if (item.task && item.loose && blocks[0]?.kind === "paragraph") {
    blocks[0].text = blocks[0].text.replace(/^\[[ xX]\] /, "");
  }
  return {
    number: Number.parseInt(item.raw, 10),
    checked: item.task ? item.checked : undefined,
    blocks,
    sourceLength: item.raw.length,
  };
}

function toTable(table: Tokens.Table): TableBlock {
  const texts = (cells: Tokens.TableCell[]) => cells.map((cell) => cell.text);
  // Without its padding, a row costs no more to draw than it took to write.
  const rows = table.rows.map((row) => texts(row.slice(0, row.findLastIndex((cell) => cell.text) + 1 || 1)));
  return { kind: "table", align: table.align, header: texts(table.header), rows };
}

function toBlock(token: Tokens.Generic): Block[] {
  switch (token.type) {
    case "space":
    case "checkbox":
      return [];
    case "paragraph":
    case "text":
      return [{ kind: "paragraph", text: token.text.trim() }];
    case "heading":
      return [{ kind: "heading", depth: token.depth, text: token.text }];
    case "code":
      return [{ kind: "code", info: token.lang ?? "", text: token.text }];
    case "mathBlock":
      return [{ kind: "math", formula: token.formula, closed: token.closed }];
    case "blockquote":
      return [{ kind: "quote", blocks: token.tokens?.flatMap(toBlock) ?? [] }];
    case "list":
      return [{ kind: "list", start: token.ordered ? token.start : undefined, items: token.items.map(toItem) }];
    case "table":
      return [toTable(token as Tokens.Table)];
    case "definition":
      return [{ kind: "definition", label: token.label, href: token.href, text: token.raw.trim() }];
    case "details":
      return [{ kind: "details", title: token.title, unfolded: token.unfolded, text: token.raw.trim() }];
    case "detailsEnd":
      return [{ kind: "detailsEnd", text: token.raw.trim() }];
    case "note":
      return [{ kind: "note", label: token.label, blocks: token.tokens?.flatMap(toBlock) ?? [] }];
    case "hr":
      return [{ kind: "rule" }];
    default:
      return [{ kind: "plain", text: token.raw }];
  }
}

export function lexBlocks(source: string): PlacedBlock[] {
  const lexer = new BlockLexer(options);
  try {
    return lexer.blockTokens(source).flatMap((token, index) => {
      const start = source.length - (lexer.remaining[index] ?? source.length);
      return toBlock(token).map((block) => ({ block, start }));
    });
  } catch {
    // marked throws on text that it cannot get past, and the reply must stay readable.
    return [{ block: { kind: "plain", text: source }, start: 0 }];
  }
}
