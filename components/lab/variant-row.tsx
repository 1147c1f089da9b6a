import { useQuery } from "@tanstack/react-query";
import { X } from "lucide-react";
import type { ReactNode } from "react";
import { PersonaPicker } from "@/components/persona/persona-picker";
import { ModelPicker } from "@/components/settings/model-picker";
import { IconButton } from "@/components/ui/button";
import { Select } from "@/components/ui/field";
import { api } from "@/lib/client/api";
import { formatMoment } from "@/lib/client/compare/moment";
import { useDraft } from "@/lib/client/drafts";
import { useLocale, useText } from "@/lib/client/locale";
import { personaPath } from "@/lib/client/queries/personas";
import { useReference } from "@/lib/client/queries/reference";
import { labText } from "@/lib/client/translations/lab";
import { pinnedText } from "@/lib/client/translations/pinned";
import type { RunRequest } from "@/lib/lab/plan";
import type { VersionSummary } from "@/lib/persona/types";

/** One that names no persona has the suite's. */
export type VariantChoice = NonNullable<RunRequest["variants"]>[number];

interface VariantRowProps {
  place: number;
  variant: VariantChoice;
  persona: string | null;
  onChange(variant: VariantChoice): void;
  onRemove?(): void;
}

export function VariantRow({ place, variant, persona, onChange, onRemove }: VariantRowProps): ReactNode {
  const t = useText(labText);
  const locale = useLocale();
  const { model, source, version } = variant;
  const draft = useDraft(persona);
  const { asPublished, oneVersion } = useText(pinnedText);
  const reference = useReference(persona);
  const own = reference ? (reference.isPublished ? asPublished : oneVersion) : t.saved;
  const versions = useQuery({
    queryKey: ["versions", persona],
    queryFn: () => api<VersionSummary[]>(`${personaPath(persona ?? "")}/history`),
    enabled: persona !== null && !reference,
  });
  const chooseText = (choice: string): void =>
    onChange({
      persona,
      model,
      ...(choice === "draft" ? { source: draft?.source } : { version: choice || undefined }),
    });
  return (
    <li className="grid grid-cols-[1fr_1fr_auto] gap-1.5 sm:grid-cols-[1fr_1fr_1fr_auto] max-sm:not-last:border-b max-sm:not-last:pb-2">
      <PersonaPicker
        withPublished
        label={t.personaOf(place)}
        value={persona}
        onChange={(id) => onChange({ persona: id, model })}
      />
      <Select
        aria-label={t.textOf(place)}
        disabled={!persona || Boolean(reference)}
        value={source === undefined ? (version ?? "") : "draft"}
        onChange={(event) => chooseText(event.target.value)}
      >
        <option value="">{persona ? own : "–"}</option>
        {draft && <option value="draft">{t.draft}</option>}
        {versions.data?.slice(1).map((past) => (
          <option key={past.version} value={past.version}>
            {formatMoment(past.seenAt, locale)}
          </option>
        ))}
      </Select>
      <ModelPicker
        className="max-sm:order-last max-sm:col-span-2"
        label={t.modelOf(place)}
        value={model}
        onChange={(next) => onChange({ ...variant, model: next })}
      />
      {onRemove && <IconButton icon={X} label={t.removeVariant(place)} onClick={onRemove} />}
    </li>
  );
}
