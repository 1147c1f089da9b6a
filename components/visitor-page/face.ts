import { el } from "./dom";

const MAX_GLYPH_LENGTH = 16;

/** As components/persona/avatar.tsx draws it: an embedded picture, an emoji, or the name's first letter. */
export function face(name: string, avatar: string | null): HTMLElement {
  if (avatar && /^data:image\/(png|jpeg|webp|gif);base64,[\w+/=]+$/.test(avatar))
    return el("img", { class: "face", src: avatar, alt: "" });
  const letters = Array.from(name);
  const glyph = avatar && avatar.length <= MAX_GLYPH_LENGTH ? avatar : letters[0];
  const element = el("span", { class: "face", "aria-hidden": "true" }, glyph);
  const hue = letters.reduce((sum, letter) => (sum * 31 + (letter.codePointAt(0) ?? 0)) % 360, 7);
  element.style.color = `oklch(var(--face-lightness) 0.11 ${hue})`;
  return element;
}
