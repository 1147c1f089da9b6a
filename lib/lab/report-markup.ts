/** Text that is markup already. All else is escaped on its way into the page. */
export class Html {
  constructor(readonly markup: string) {}
}
export type Content = Html | string | number | undefined | readonly Content[];

export function toMarkup(content: Content): string {
  if (content instanceof Html) return content.markup;
  if (typeof content === "object") return content.map(toMarkup).join("");
  return String(content ?? "").replace(/[&<>"']/g, (char) => `&#${char.charCodeAt(0)};`);
}

/** `name` may end in a class, as in `p.fail`. */
export function tag(name: string, ...content: Content[]): Html {
  const [element, style] = name.split(".");
  return new Html(`<${element}${style ? ` class="${style}"` : ""}>${toMarkup(content)}</${element}>`);
}

const row = (name: "th" | "td", cells: readonly Content[]): Html =>
  tag(
    "tr",
    cells.map((cell) => tag(name, cell)),
  );

export function* table(head: readonly Content[], rows: Iterable<readonly Content[]>): Generator<Content, void> {
  let opening: Content = [new Html("<table>"), row("th", head)];
  for (const cells of rows) {
    yield [opening, row("td", cells)];
    opening = undefined;
  }
  if (!opening) yield new Html("</table>");
}
