import type { ReactNode } from "react";
import { Avatar } from "@/components/persona/avatar";
import { NoFace } from "@/components/persona/persona-picker";
import { findPersona, usePersonas } from "@/lib/client/queries/personas";

const SIZE = "size-[2.1em] text-[0.83em]";

/** `name` is what the persona was called when it answered, and gives the initial. */
export function ColumnFace({ personaId, name }: { personaId: string | null; name: string }): ReactNode {
  const avatar = findPersona(usePersonas().data, personaId)?.avatar ?? null;
  if (!personaId) return <NoFace className={SIZE} />;
  const persona = { id: personaId, name, avatar, description: "", starters: [] };
  return <Avatar persona={persona} className={SIZE} />;
}
