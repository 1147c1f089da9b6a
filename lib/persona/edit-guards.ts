import { Document, isSeq, parseDocument, visit } from "yaml";
import { type Edited, editSetting } from "./edit-settings";
import { parsePersona } from "./format";
import { type Guard, guardsSchema } from "./guards";

const PRINT = { lineWidth: 0, flowCollectionPadding: false, doubleQuotedMinMultiLineLength: Number.MAX_SAFE_INTEGER };

function nodeOf(document: Document, { rule, checks, instead }: Guard): unknown {
  const node = document.createNode({ rule, checks, instead }, { aliasDuplicateObjects: false });
  visit(node, {
    // A line of a block could be ---, which would end the settings block.
    Scalar(_, scalar) {
      if (String(scalar.value).includes("\n")) scalar.type = "QUOTE_DOUBLE";
    },
    Map(_, map) {
      map.flow = (map.has("type") && !map.has("examples")) || map.has("reply");
    },
  });
  return node;
}

/** Puts `guard` in the place `at`, which may be one past the last, or with none removes what is there. */
export function setGuard(source: string, at: number, guard: Guard | undefined): Edited {
  const { settings, hasForeignGuards } = parsePersona(source);
  if (hasForeignGuards) return null;
  const changed = settings.guards.toSpliced(at, 1, ...(guard ? [guard] : []));
  const wanted = guardsSchema.safeParse(changed).data;
  if (!wanted) return null;
  function edit(entry: string): string {
    if (changed.length === 0) return "";
    const [, indent = "", key = "guards"] = /^( *)["']?(\w+)/.exec(entry) ?? [];
    const written: Document = parseDocument(entry, { logLevel: "silent" });
    // The other guards keep their nodes, and so their comments.
    const document = written.errors.length === 0 && isSeq(written.get(key)) ? written : new Document({ [key]: [] });
    const list = document.get(key);
    if (!isSeq(list)) return entry;
    list.flow = false;
    list.items.splice(at, 1, ...(guard ? [nodeOf(document, guard)] : []));
    return document.toString(PRINT).replace(/^(?=.)/gm, indent);
  }
  try {
    return editSetting(source, "guards", edit, ({ guards }) => JSON.stringify(guards) === JSON.stringify(wanted));
  } catch {
    // An alias lost its anchor.
    return null;
  }
}
