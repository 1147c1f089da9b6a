import type { ReactNode } from "react";
import type { PersonaSummary } from "@/lib/persona/types";

const MAX_GLYPH_LENGTH = 16;

/** An emoji or an embedded picture. An address is never fetched: the name's first letter stands in. */
export function Avatar({ persona, className }: { persona: PersonaSummary; className: string }): ReactNode {
  const avatar = persona.avatar ?? "";
  const isPicture = /^data:image\/(png|jpeg|webp|gif);base64,[\w+/=]+$/.test(avatar);
  const isGlyph = avatar && avatar.length <= MAX_GLYPH_LENGTH && !/[\w./]{3}/.test(avatar);
  return (
    <span
      aria-hidden
      style={isPicture ? { backgroundImage: `url(${avatar})` } : undefined}
      className={`flex shrink-0 items-center justify-center overflow-hidden rounded-full bg-assistant/10 bg-cover font-semibold text-assistant ${className}`}
    >
      {!isPicture && (isGlyph ? avatar : Array.from(persona.name)[0])}
    </span>
  );
}
