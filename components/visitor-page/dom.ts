export type Child = Node | string | false | undefined;

/** Strings become text nodes. Nothing on this page is made from HTML. */
export function el<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children.filter((child) => child !== false && child !== undefined));
  return element;
}

/** Leaves alone the children that stay, so that a selection and the focus in them last. */
export function setChildren(parent: Element, children: Node[]): void {
  const wanted = new Set(children);
  for (const child of [...parent.childNodes]) if (!wanted.has(child)) child.remove();
  let next = parent.firstChild;
  for (const child of children) {
    if (child === next) next = next.nextSibling;
    else parent.insertBefore(child, next);
  }
}

/** On a grid of 24. */
export function icon(path: string): SVGElement {
  const make = (tag: string) => document.createElementNS("http://www.w3.org/2000/svg", tag);
  const [svg, line] = [make("svg"), make("path")];
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  line.setAttribute("d", path);
  svg.append(line);
  return svg;
}

/** A double click is one press. */
export function button(attributes: Record<string, string>, onPress: () => unknown, ...children: Child[]) {
  const element = el("button", { type: "button", ...attributes }, ...children);
  element.addEventListener("click", ({ detail }) => detail < 2 && onPress());
  return element;
}

export const iconButton = (label: string, path: string, onPress: () => unknown): HTMLButtonElement =>
  button({ class: "icon", "aria-label": label, title: label }, onPress, icon(path));
