import { CircleOff } from "lucide-react";
import type { ReactNode } from "react";
import { Picker, type PickerLook } from "@/components/ui/picker";
import type { PickerGroup } from "@/components/ui/picker-options";
import { useRole } from "@/lib/client/actor";
import { useText } from "@/lib/client/locale";
import { useFollowMoves } from "@/lib/client/queries/persona-moves";
import { usePersonas } from "@/lib/client/queries/personas";
import { replyText } from "@/lib/client/translations/reply";
import { shellText } from "@/lib/client/translations/shell";
import { DEFAULT_PERSONA, type PersonaSummary } from "@/lib/persona/types";
import { Avatar } from "./avatar";

interface PersonaPickerProps extends PickerLook {
  /** Null is no persona. */
  value: string | null;
  /** Leaves out "No persona". */
  required?: boolean;
  onChange(id: string | null): void;
}

export function NoFace({ className }: { className: string }): ReactNode {
  return (
    <span aria-hidden className={`grid shrink-0 place-items-center rounded-full bg-ink/6 text-muted ${className}`}>
      <CircleOff className="size-1/2" />
    </span>
  );
}

export function PersonaPicker({ value, required, onChange, ...look }: PersonaPickerProps): ReactNode {
  const t = useText(replyText);
  const { bareModel } = useText(shellText);
  const personas = usePersonas().data ?? [];
  useFollowMoves();
  const ownId = useRole() === "student" ? DEFAULT_PERSONA : undefined;
  const uses = new Map<string, number>();
  for (const { name } of personas) uses.set(name, (uses.get(name) ?? 0) + 1);
  const nameOf = ({ id, name }: PersonaSummary): string =>
    id === ownId ? t.yours(name) : uses.get(name) === 1 ? name : `${name} (${id})`;
  const none = { value: "", label: t.noPersona, description: bareModel, face: <NoFace className="size-8" /> };
  const groups = (): PickerGroup[] => [
    {
      items: personas.map((persona) => ({
        value: persona.id,
        label: nameOf(persona),
        description: persona.error?.message ?? persona.description,
        face: <Avatar persona={persona} className="size-8" />,
      })),
    },
    { items: required ? [] : [none] },
  ];
  const chosen = personas.find(({ id }) => id === value);
  const missing = value === null ? t.noPersona : personas.length > 0 ? value : "…";
  return (
    <Picker {...look} value={value ?? ""} groups={groups} onChange={(id) => onChange(id || null)}>
      {chosen ? (
        <Avatar persona={chosen} className="size-[1.9em] text-[0.8em]" />
      ) : (
        <NoFace className="size-[1.52em]" />
      )}
      <span className={`truncate ${look.borderless ? "font-medium" : ""}`}>{chosen ? nameOf(chosen) : missing}</span>
    </Picker>
  );
}
