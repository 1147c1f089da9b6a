/** One object for each level of each list. */
interface Numbering {
  isOrdered: boolean;
  level: string;
}

/** What we read of mammoth's tree, for which it ships no types. */
interface Element {
  type: string;
  children?: Element[];
  value?: string;
  styleName?: string | null;
  numbering?: Numbering | null;
  isStrikethrough?: boolean;
  verticalAlignment?: string;
  href?: string;
  altText?: string;
  checked?: boolean;
  colSpan?: number;
  rowSpan?: number;
}

export interface WordDocument {
  children: Element[];
  notes: { resolve(reference: Element): { body: Element[] } | null };
}

/** Word's own limits. */
const [MAX_LEVEL, MAX_COLUMNS] = [8, 63];

const levelOf = ({ level }: Numbering): number => Math.max(0, Math.min(Number(level) || 0, MAX_LEVEL));
const oneLine = (text: string): string => text.replace(/\s+/g, " ").trim();

/** Word stores no numbers. This gives an item's, after those of the items that it stands under. */
function createCounter(): (numbering: Numbering) => number[] {
  const counts = new Map<Numbering, number>();
  const open: Numbering[] = [];
  return (numbering) => {
    for (const deeper of open.splice(levelOf(numbering) + 1)) counts.delete(deeper);
    open[levelOf(numbering)] = numbering;
    counts.set(numbering, (counts.get(numbering) ?? 0) + 1);
    return Array.from(open, (one) => counts.get(one) ?? 1);
  };
}

/** A merged cell leaves blank ones, so that the others stay under their headings. */
function tableText(rows: Element[], cellText: (cell: Element) => string): string {
  const coveredUntil: number[] = [];
  const lines = rows.map(({ children = [] }, row) => {
    const cells: string[] = [];
    for (const cell of children) {
      while ((coveredUntil[cells.length] ?? 0) > row) cells.push("");
      for (let part = 0; part < Math.min(cell.colSpan || 1, MAX_COLUMNS); part++) {
        coveredUntil[cells.length] = row + (cell.rowSpan ?? 1);
        cells.push(part === 0 ? oneLine(cellText(cell)).replaceAll("|", "\\|") : "");
      }
    }
    return `| ${cells.join(" | ")} |${row === 0 ? `\n|${" --- |".repeat(cells.length)}` : ""}`;
  });
  return lines.join("\n");
}

/**
 * Writes a document as Markdown. mammoth does not say where a list begins again, so in a document that `restartsLists`
 * any other paragraph ends one; elsewhere its numbers run on.
 */
export function documentText(document: WordDocument, restartsLists: boolean): string {
  const notes: Element[][] = [];
  const countHeading = createCounter();
  let countItem = createCounter();

  function inline(element: Element): string {
    const text = element.children?.map(inline).join("") ?? "";
    switch (element.type) {
      case "text":
        return element.value?.replaceAll("\u00ad", "") ?? "";
      case "tab":
        return "\t";
      case "break":
        return "\n";
      case "checkbox":
        return element.checked ? "[x]" : "[ ]";
      case "image":
        return element.altText ? `[picture: ${oneLine(element.altText)}]` : "[picture]";
      case "hyperlink":
        return element.href && text && element.href !== text ? `[${text}](${element.href})` : text;
      case "noteReference":
        return `[^${notes.push(document.notes.resolve(element)?.body ?? [])}]`;
      default:
        // These two change what the words mean: 10² is not 102.
        if (element.verticalAlignment === "superscript" && /^[-−+]?\d+$/.test(text)) return `^${text}`;
        return element.isStrikethrough && text.trim() ? `~~${text}~~` : text;
    }
  }

  function block(element: Element): { text: string; isItem?: boolean } {
    const { type, children = [], styleName, numbering } = element;
    if (type === "table") return { text: tableText(children, (cell) => blocks(cell.children ?? [])) };
    const text = inline(element).trimEnd();
    if (!text) return { text };
    const depth = /^title$/i.test(styleName ?? "") ? 1 : Number(/^heading ([1-9])$/i.exec(styleName ?? "")?.[1]);
    if (numbering && !depth) {
      const number = countItem(numbering).at(-1);
      const marker = numbering.isOrdered ? `${number}.` : "-";
      return { text: `${"   ".repeat(levelOf(numbering))}${marker} ${text}`, isItem: true };
    }
    if (restartsLists) countItem = createCounter();
    if (!depth) return { text };
    const number = numbering?.isOrdered ? `${countHeading(numbering).join(".")} ` : "";
    return { text: `${"#".repeat(Math.min(depth, 6))} ${number}${oneLine(text)}` };
  }

  function blocks(elements: Element[]): string {
    const written = elements.map(block).filter(({ text }) => text);
    const gapBefore = (at: number): string => (written[at]?.isItem && written[at - 1]?.isItem ? "\n" : "\n\n");
    return written.map(({ text }, at) => (at > 0 ? gapBefore(at) : "") + text).join("");
  }

  const body = blocks(document.children);
  const footnotes = notes.map((note, at) => `[^${at + 1}]: ${oneLine(blocks(note))}`);
  return [body, footnotes.join("\n")].filter(Boolean).join("\n\n");
}
