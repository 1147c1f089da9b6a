import type { ReactNode } from "react";
import type { PersonaSummary } from "@/lib/persona/types";

const MAX_GLYPH_LENGTH = 16;

/** Steady for one name, so that personas without a picture can still be told apart. */
function hueOf(name: string): number {
  return Array.from(name).reduce((hue, letter) => (hue * 31 + (letter.codePointAt(0) ?? 0)) % 360, 7);
}

interface AvatarProps {
  persona: Pick<PersonaSummary, "name" | "avatar">;
  className: string;
}

/** An emoji or an embedded picture. An address is never fetched: the name's first letter stands in. */
export function Avatar({ persona, className }: AvatarProps): ReactNode {
  const avatar = persona.avatar ?? "";
  const isPicture = /^data:image\/(png|jpeg|webp|gif);base64,[\w+/=]+$/.test(avatar);
  const isGlyph = avatar && avatar.length <= MAX_GLYPH_LENGTH && !/[\w./]{3}/.test(avatar);
  return (
    <span
      aria-hidden
      style={
        isPicture
          ? { backgroundImage: `url(${avatar})` }
          : { color: `oklch(var(--face-lightness) 0.11 ${hueOf(persona.name)})` }
      }
      className={`flex shrink-0 items-center justify-center overflow-hidden rounded-full bg-center bg-cover bg-current/13 font-semibold ${className}`}
    >
      {!isPicture && (isGlyph ? avatar : Array.from(persona.name)[0])}
    </span>
  );
}
