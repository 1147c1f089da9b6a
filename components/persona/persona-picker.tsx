import type { ReactNode } from "react";
import { Select } from "@/components/ui/field";
import { useRole } from "@/lib/client/actor";
import { useText } from "@/lib/client/locale";
import { useFollowMoves } from "@/lib/client/queries/persona-moves";
import { usePersonas } from "@/lib/client/queries/personas";
import { replyText } from "@/lib/client/translations/reply";
import { DEFAULT_PERSONA } from "@/lib/persona/types";

interface PersonaPickerProps {
  /** Null is no persona. */
  value: string | null;
  label: string;
  id?: string;
  className?: string;
  onChange(id: string | null): void;
}

export function PersonaPicker({ id: controlId, value, label, className, onChange }: PersonaPickerProps): ReactNode {
  const t = useText(replyText);
  const personas = usePersonas().data ?? [];
  useFollowMoves();
  const ownId = useRole() === "student" ? DEFAULT_PERSONA : undefined;
  const isShared = (name: string): boolean => personas.filter((other) => other.name === name).length > 1;
  return (
    <Select
      id={controlId}
      aria-label={label}
      className={className}
      value={value ?? ""}
      onChange={(event) => onChange(event.target.value || null)}
    >
      {value && !personas.some(({ id }) => id === value) && (
        <option value={value}>{personas.length ? value : "…"}</option>
      )}
      {personas.map(({ id, name }) => (
        <option key={id} value={id}>
          {id === ownId ? t.yours(name) : isShared(name) ? `${name} (${id})` : name}
        </option>
      ))}
      <option value="">{t.noPersona}</option>
    </Select>
  );
}
