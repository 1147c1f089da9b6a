const known = new Map(Object.entries({ "&amp;": "&", "&lt;": "<", "&gt;": ">", "&quot;": '"', "&nbsp;": "\u00a0" }));

/** The browser knows all two thousand names. It is handed one name, which can hold no markup. */
function lookUp(entity: string): string {
  if (typeof DOMParser === "undefined") return entity;
  // In an attribute, "&copyright;" is not read as "©right;".
  const parsed = new DOMParser().parseFromString(`<p title="${entity}">`, "text/html");
  const character = parsed.querySelector("p")?.title ?? entity;
  if (character !== entity) known.set(entity, character);
  return character;
}

/** Decodes named entities; marked has already decoded the numeric ones. */
export function decodeEntities(text: string): string {
  return text.replace(/&[A-Za-z][A-Za-z\d]{1,31};/g, (entity) => known.get(entity) ?? lookUp(entity));
}
