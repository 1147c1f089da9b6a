export const publication = location.pathname.split("/")[2] ?? "";

/** A browser may refuse storage to a frame, or run out of it. What is kept then lasts as long as the page. */
function slot(area: "localStorage" | "sessionStorage", name: string) {
  const key = `soulscope:visitor:1:${publication}:${name}`;
  let remembered = "";
  return {
    key,
    read(): string {
      try {
        return window[area].getItem(key) ?? remembered;
      } catch {
        return remembered;
      }
    },
    write(value: string): void {
      remembered = value;
      try {
        window[area].setItem(key, value);
      } catch {}
    },
  };
}

const secret = slot("localStorage", "secret");
export const draft = slot("sessionStorage", "draft");
/** The message under way, as the time of the turn before it, a space and its text. */
export const unanswered = slot("sessionStorage", "unanswered");
/** Written after each change to the conversation, which is how other tabs hear of one. */
export const changed = slot("localStorage", "changed");

/** Read for each request, so that two tabs which opened together end up as one visitor. */
export function visitorSecret(): string {
  if (!/^[\w-]{20,100}$/.test(secret.read())) {
    // randomUUID would need HTTPS.
    const bytes = crypto.getRandomValues(new Uint8Array(24));
    secret.write(Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join(""));
  }
  return secret.read();
}
