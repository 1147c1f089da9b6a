"use client";

import { Download, X } from "lucide-react";
import Link from "next/link";
import { type ReactNode, useState } from "react";
import { Button, buttonClass, IconButton } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { useRole } from "@/lib/client/actor";
import { useText } from "@/lib/client/locale";
import { useEmbedded, useEmbeddedCommand } from "@/lib/client/queries/embedded";
import { useModel } from "@/lib/client/queries/models";
import { commonText } from "@/lib/client/translations/common";
import { embeddedText } from "@/lib/client/translations/embedded";
import type { EmbeddedState } from "@/lib/model/embedded/types";
import { formatSize } from "./format-size";
import { ModelProgress } from "./model-progress";

const DISMISSED = "soulscope.tiny-note.v1";

function SettingsLink(props: { section: string; className: string; children: ReactNode }): ReactNode {
  const { section, ...rest } = props;
  return <Link href={`/settings#${section}`} prefetch={false} {...rest} />;
}

function wasDismissed(): boolean {
  try {
    return localStorage.getItem(DISMISSED) !== null;
  } catch {
    return false;
  }
}

function TinyNote({ state }: { state: EmbeddedState }): ReactNode {
  const t = useText(embeddedText);
  const [dismissed, setDismissed] = useState(wasDismissed);
  if (dismissed) return null;
  const dismiss = () => {
    setDismissed(true);
    try {
      localStorage.setItem(DISMISSED, "dismissed");
    } catch {
      // With storage refused, the note merely returns on the next visit.
    }
  };
  return (
    <div role="note" className="flex items-start gap-2 pl-1 text-muted text-xs leading-relaxed">
      <p className="wrap-anywhere min-w-0 flex-1 py-1">
        {t.tiny(state.current.name)} {state.fallbackReason && t.fallback(state.fallbackReason)}{" "}
        <SettingsLink section="embedded" className="link whitespace-nowrap">
          {t.betterModel}
        </SettingsLink>
        {" · "}
        <SettingsLink section="provider" className="link whitespace-nowrap">
          {t.useProvider}
        </SettingsLink>
      </p>
      <IconButton small icon={X} label={t.dismiss} onClick={dismiss} />
    </div>
  );
}

function EmbeddedNotice(): ReactNode {
  const t = useText(embeddedText);
  const common = useText(commonText);
  const { data: state } = useEmbedded();
  const command = useEmbeddedCommand();
  if (!state) return null;
  const { current, activity } = state;
  if (activity) return <ModelProgress activity={activity} onCancel={() => command.mutate({ action: "cancel" })} />;

  const failure = state.error ?? (current.ready ? null : command.error);
  if (!failure && current.ready) return current.role === "tiny" && <TinyNote state={state} />;
  const actions = (
    <>
      <Button small icon={failure ? undefined : Download} onClick={() => command.mutate({ action: "use" })}>
        {failure ? common.retry : t.download}
      </Button>
      {failure && (
        <SettingsLink section="local-file" className={buttonClass({ small: true, look: "quiet" })}>
          {t.localFile}
        </SettingsLink>
      )}
      <SettingsLink section="provider" className={buttonClass({ small: true, look: "quiet" })}>
        {t.useProvider}
      </SettingsLink>
    </>
  );
  return (
    <Notice tone={failure ? "error" : "info"} actions={actions}>
      {failure?.message ?? t.notYet(current.bytes ? `${current.name} (${formatSize(current.bytes)})` : current.name)}
    </Notice>
  );
}

/** What stands between the user and a good answer from the embedded model. With a provider, nothing. */
export function ModelNotice(): ReactNode {
  const { data, error } = useModel();
  if (useRole() !== "owner") return null;
  if (!data) return error && <Notice tone="error">{error.message}</Notice>;
  return data.provider === "embedded" && <EmbeddedNotice />;
}
