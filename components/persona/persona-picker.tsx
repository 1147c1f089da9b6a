import { CircleOff } from "lucide-react";
import type { ReactNode } from "react";
import { Picker, type PickerLook } from "@/components/ui/picker";
import type { PickerGroup } from "@/components/ui/picker-options";
import { useRole } from "@/lib/client/actor";
import { useText } from "@/lib/client/locale";
import { useFollowMoves } from "@/lib/client/queries/persona-moves";
import { findPersona, usePersonas } from "@/lib/client/queries/personas";
import { publishedNameText } from "@/lib/client/translations/published-name";
import { replyText } from "@/lib/client/translations/reply";
import { shellText } from "@/lib/client/translations/shell";
import { DEFAULT_PERSONA, type PersonaSummary } from "@/lib/persona/types";
import { Avatar } from "./avatar";

interface PersonaPickerProps extends PickerLook {
  /** Null is no persona. */
  value: string | null;
  /** Leaves out "No persona". */
  required?: boolean;
  /** Offers what is published too. */
  withPublished?: boolean;
  onChange(id: string | null): void;
}

export function NoFace({ className }: { className: string }): ReactNode {
  return (
    <span aria-hidden className={`grid shrink-0 place-items-center rounded-full bg-ink/6 text-muted ${className}`}>
      <CircleOff className="size-1/2" />
    </span>
  );
}

export function PersonaPicker({ value, required, withPublished, onChange, ...look }: PersonaPickerProps): ReactNode {
  const t = useText(replyText);
  const { bareModel } = useText(shellText);
  const { published } = useText(publishedNameText);
  const personas = usePersonas().data ?? [];
  useFollowMoves();
  const ownId = useRole() === "student" ? DEFAULT_PERSONA : undefined;
  const uses = new Map<string, number>();
  for (const { name } of personas) uses.set(name, (uses.get(name) ?? 0) + 1);
  const fileOf = (id: string) => id.includes("@") && personas.find((persona) => persona.published?.id === id);
  const nameOf = ({ id, name }: PersonaSummary): string => {
    const file = fileOf(id);
    if (file) return published(nameOf(file));
    return id === ownId ? t.yours(name) : uses.get(name) === 1 ? name : `${name} (${id})`;
  };
  const none = { value: "", label: t.noPersona, description: bareModel, face: <NoFace className="size-8" /> };
  const groups = (): PickerGroup[] => [
    {
      items: personas
        .flatMap((one) => (withPublished && one.published ? [one, one.published] : one))
        .map((persona) => ({
          value: persona.id,
          label: nameOf(persona),
          description: persona.error?.message ?? persona.description,
          face: <Avatar persona={persona} className="size-8" />,
        })),
    },
    { items: required ? [] : [none] },
  ];
  const chosen = findPersona(personas, value);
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
