import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { Button } from "@/components/ui/button";
import { Field, Input } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import type { ChannelKind } from "@/lib/channels/types";
import { useText } from "@/lib/client/locale";
import { channelsText } from "@/lib/client/translations/channels";
import { commonText } from "@/lib/client/translations/common";

interface SecretFormProps {
  kind: ChannelKind;
  /** A new channel gets the steps, and is asked for all of its credentials. */
  isNew?: boolean;
  onSave(typed: { clientId: string; secret: string }): Promise<unknown>;
  onClose(): void;
}

const VERBATIM = { required: true, autoComplete: "off", autoCapitalize: "off", spellCheck: false };

export function SecretForm({ kind, isNew, onSave, onClose }: SecretFormProps): ReactNode {
  const t = useText(channelsText);
  const common = useText(commonText);
  const [clientId, setClientId] = useState("");
  const [secret, setSecret] = useState("");
  const save = useMutation({ mutationFn: () => onSave({ clientId, secret }), onSuccess: onClose });
  const form = useRef<HTMLFormElement>(null);
  useEffect(() => form.current?.querySelector("input")?.focus(), []);
  return (
    <form
      ref={form}
      data-unsaved
      aria-label={t[isNew ? (`${kind}Add` as const) : kind]}
      className="flex flex-col gap-3 rounded-xl border bg-panel p-3 sm:p-4"
      onSubmit={(event) => {
        event.preventDefault();
        if (!save.isPending) save.mutate();
      }}
    >
      {isNew && (
        <ol className="list-decimal space-y-1 pl-5 leading-relaxed">
          <li>{t[`${kind}First`]}</li>
          <li>{t[`${kind}Second`]}</li>
          <li>{t.lastStep}</li>
        </ol>
      )}
      {isNew && kind === "dingtalk" && (
        <Field label={t.clientId}>
          {(control) => (
            <Input {...control} {...VERBATIM} value={clientId} onChange={({ target }) => setClientId(target.value)} />
          )}
        </Field>
      )}
      <Field label={t[`${kind}Secret`]} hint={t.secretHint}>
        {(control) => (
          <Input
            {...control}
            {...VERBATIM}
            type="password"
            autoComplete="new-password"
            value={secret}
            onChange={({ target }) => setSecret(target.value)}
          />
        )}
      </Field>
      {save.error && <Notice tone="error">{save.error.message}</Notice>}
      <div className="flex gap-2">
        <Button type="submit" look="primary" disabled={save.isPending}>
          {isNew ? t.connect : common.save}
        </Button>
        <Button onClick={onClose}>{common.cancel}</Button>
      </div>
    </form>
  );
}
