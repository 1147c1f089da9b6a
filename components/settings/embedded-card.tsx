import { type FormEvent, type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Field, Input } from "@/components/ui/field";
import { Loaded } from "@/components/ui/loaded";
import { Notice } from "@/components/ui/notice";
import { Card } from "@/components/ui/page";
import { useText } from "@/lib/client/locale";
import { useEmbedded, useEmbeddedCommand } from "@/lib/client/queries/embedded";
import { useChangeSettings, useModel } from "@/lib/client/queries/models";
import { commonText } from "@/lib/client/translations/common";
import { embeddedText } from "@/lib/client/translations/embedded";
import { embeddedSettingsText } from "@/lib/client/translations/embedded-settings";
import type { EmbeddedState } from "@/lib/model/embedded/types";
import { EMBEDDED } from "@/lib/model/types";
import { Anchor } from "./anchor";
import { EmbeddedRow } from "./embedded-row";
import { MirrorForm } from "./mirror-form";
import { ModelProgress } from "./model-progress";
import { PromptCacheRow } from "./prompt-cache-row";

function EmbeddedModels({ state }: { state: EmbeddedState }): ReactNode {
  const t = useText(embeddedSettingsText);
  const words = useText(embeddedText);
  const common = useText(commonText);
  const isActive = useModel().data?.provider === EMBEDDED;
  const command = useEmbeddedCommand();
  const settings = useChangeSettings();
  const [other, setOther] = useState("");
  const { current, activity, fixedByEnvironment } = state;
  const refusal = command.error ?? settings.error;

  const choose = (id: string) =>
    command.mutate({ action: "use", id }, { onSuccess: () => settings.mutate({ active: EMBEDDED }) });
  function add(event: FormEvent): void {
    event.preventDefault();
    choose(other);
  }
  const retry = (
    <Button small onClick={() => command.mutate({ action: "use" })}>
      {common.retry}
    </Button>
  );

  return (
    <>
      {fixedByEnvironment && <Notice>{t.embeddedFixed}</Notice>}
      {state.fallbackReason && (
        <Notice>
          {words[current.role === "tiny" ? "tiny" : "englishOnly"](current.name)} {words.fallback(state.fallbackReason)}
        </Notice>
      )}
      <Anchor id="embedded">
        <ul className="divide-y border-y">
          {state.models.map((model) => (
            <EmbeddedRow
              key={model.id}
              model={model}
              inUse={isActive && model.id === current.id}
              disabled={activity !== null || (fixedByEnvironment && model.id !== current.id)}
              onUse={() => choose(model.id)}
              onDelete={() => command.mutate({ action: "remove", id: model.id })}
            />
          ))}
        </ul>
      </Anchor>
      <ModelProgress state={state} />
      {state.error && !activity && !refusal && (
        <Notice tone="error" actions={retry}>
          {state.error.message}
        </Notice>
      )}
      {refusal && <Notice tone="error">{refusal.message}</Notice>}
      <Anchor id="local-file">
        <form onSubmit={add}>
          <Field label={t.otherModel} hint={t.otherHint}>
            {(control) => (
              <div className="flex gap-2">
                <Input
                  {...control}
                  required
                  spellCheck={false}
                  autoCapitalize="off"
                  className="flex-1"
                  disabled={fixedByEnvironment}
                  value={other}
                  onChange={({ target }) => setOther(target.value)}
                />
                <Button type="submit" disabled={fixedByEnvironment || activity !== null}>
                  {t.addAndUse}
                </Button>
              </div>
            )}
          </Field>
        </form>
      </Anchor>
      <MirrorForm state={state} />
      <PromptCacheRow {...state.promptCache} />
    </>
  );
}

export function EmbeddedCard(): ReactNode {
  const t = useText(embeddedSettingsText);
  return (
    <Card title={t.embeddedTitle} lead={t.embeddedLead}>
      <Loaded query={useEmbedded()}>{(state) => <EmbeddedModels state={state} />}</Loaded>
    </Card>
  );
}
