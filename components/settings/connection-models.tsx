import { Plus, X } from "lucide-react";
import { type MouseEventHandler, type ReactNode, useId, useRef, useState } from "react";
import { Button, IconButton } from "@/components/ui/button";
import { Input, Select } from "@/components/ui/field";
import { type ModelRow, newRow } from "@/lib/client/connection-values";
import { useText } from "@/lib/client/locale";
import { settingsText } from "@/lib/client/translations/settings";
import type { ListedModel } from "@/lib/model/catalog";
import { OLLAMA, type Preset } from "@/lib/model/presets";
import { CONTEXT_RANGE, MAX_MODEL_NAME, MAX_OWN_MODELS } from "@/lib/model/settings-limits";
import { VERBATIM } from "./connection-fields";
import { NumberInput } from "./number-input";

interface ModelsProps {
  preset: Preset;
  rows: ModelRow[];
  /** What the server lists, once it has been asked. */
  listed?: ListedModel[];
  isListing: boolean;
  onList: MouseEventHandler<HTMLButtonElement>;
  onChange(rows: ModelRow[]): void;
}

export function ConnectionModels({ preset, rows, listed, isListing, onList, onChange }: ModelsProps): ReactNode {
  const t = useText(settingsText);
  const hintId = useId();
  const addButton = useRef<HTMLButtonElement>(null);
  const [added, setAdded] = useState<string>();
  const change = (row: ModelRow, part: Partial<ModelRow>) =>
    onChange(rows.map((other) => (other === row ? { ...row, ...part } : other)));
  const [focused, setFocused] = useState<string>();
  const current = rows.find(({ key }) => key === focused) ?? rows.at(-1);
  const isFull = rows.length >= MAX_OWN_MODELS;
  const unnamed = preset.hasDeployments ? t.deployment : (preset.model ?? t.firstListed);
  const columns = `grid items-center gap-2 ${rows.length > 1 ? "grid-cols-[2fr_1fr_1.75rem]" : "grid-cols-[2fr_1fr]"}`;
  return (
    <div className="flex flex-col gap-1.5">
      <div aria-hidden className={`${columns} whitespace-nowrap font-medium *:min-w-0`}>
        <span>{t.model}</span>
        <span>{t.contextSize}</span>
      </div>
      {rows.map((row, index) => (
        <div key={row.key} className={columns}>
          <Input
            {...VERBATIM}
            aria-label={index === 0 ? t.model : t.modelAt(index + 1)}
            aria-describedby={hintId}
            autoFocus={row.key === added}
            onFocus={() => setFocused(row.key)}
            // A size with no name would be dropped, except in the first row, where it is that of every model.
            required={index === 0 ? preset.hasDeployments : row.contextTokens !== null}
            maxLength={MAX_MODEL_NAME}
            placeholder={index === 0 ? unnamed : undefined}
            value={row.id}
            onChange={({ target }) => change(row, { id: target.value })}
          />
          <NumberInput
            {...CONTEXT_RANGE}
            aria-label={index === 0 ? t.contextSize : t.contextSizeAt(index + 1)}
            placeholder={String(listed?.find(({ id }) => id === row.id)?.contextTokens ?? t.automatic)}
            initial={row.contextTokens}
            onChange={(contextTokens) => change(row, { contextTokens })}
          />
          {rows.length > 1 && (
            <IconButton
              small
              icon={X}
              label={t.removeModel(index + 1)}
              onClick={() => {
                onChange(rows.filter((other) => other !== row));
                addButton.current?.focus();
              }}
            />
          )}
        </div>
      ))}
      <p id={hintId} className="text-muted text-xs leading-relaxed">
        {t.modelsHint} {preset.id === OLLAMA && t.ollamaHint}
      </p>
      <div className="mt-1 flex flex-wrap items-center gap-2">
        <Button
          small
          ref={addButton}
          icon={Plus}
          disabled={isFull}
          onClick={() => {
            const row = newRow();
            setAdded(row.key);
            onChange([...rows, row]);
          }}
        >
          {t.addModel}
        </Button>
        {!preset.hasDeployments && (
          <Button small aria-busy={isListing} className="aria-busy:opacity-60" onClick={onList}>
            {t.listModels}
          </Button>
        )}
      </div>
      {listed?.length === 0 && (
        <p role="status" className="text-muted text-xs">
          {t.noneListed}
        </p>
      )}
      {listed?.[0] && current && (
        <Select
          aria-label={t.listed}
          // It adds no row, since the arrow keys choose each model on their way.
          value={listed.some(({ id }) => id === current.id) ? current.id : ""}
          onChange={({ target }) => change(current, { id: target.value })}
        >
          <option value="">{t.pickListed(listed.length, rows.indexOf(current) + 1)}</option>
          {listed.map(({ id }) => (
            <option key={id}>{id}</option>
          ))}
        </Select>
      )}
    </div>
  );
}
