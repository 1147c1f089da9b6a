"use client";

import { Download, X } from "lucide-react";
import Link from "next/link";
import { type ReactNode, useState } from "react";
import { preloadable } from "@/components/shell/lazy-part";
import { Button, buttonClass, IconButton } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { useRole } from "@/lib/client/actor";
import { useText } from "@/lib/client/locale";
import { useEmbedded, useEmbeddedCommand } from "@/lib/client/queries/embedded";
import { useModel } from "@/lib/client/queries/models";
import { commonText } from "@/lib/client/translations/common";
import { embeddedText } from "@/lib/client/translations/embedded";
import { oneOf } from "@/lib/errors";
import type { EmbeddedState } from "@/lib/model/embedded/types";
import type { Waiting } from "@/lib/model/types";
import { formatSize } from "./format-size";

const MirrorForm = preloadable(async () => (await import("./mirror-form")).MirrorForm);
const ModelProgress = preloadable(async () => (await import("./model-progress")).ModelProgress);

/** Where it is remembered that each note was dismissed. */
const DISMISSED = {
  tiny: "soulscope.tiny-note.v1",
  fallback: "soulscope.fallback-note.v1",
  offer: "soulscope.model-offer.v1",
};
/** The faults that another source of the download can mend. */
const isHubFault = oneOf("hub_unreachable", "hub_refused", "model_checksum");

function SettingsLink(props: { section: string; className: string; children: ReactNode }): ReactNode {
  const { section, ...rest } = props;
  return <Link href={`/settings#${section}`} prefetch={false} {...rest} />;
}

function wasDismissed(key: string): boolean {
  try {
    return localStorage.getItem(key) !== null;
  } catch {
    return false;
  }
}

function Note({ kind, children }: { kind: keyof typeof DISMISSED; children: ReactNode }): ReactNode {
  const t = useText(embeddedText);
  const [dismissed, setDismissed] = useState(() => wasDismissed(DISMISSED[kind]));
  if (dismissed) return null;
  const dismiss = () => {
    setDismissed(true);
    try {
      localStorage.setItem(DISMISSED[kind], "dismissed");
    } catch {
      // With storage refused, the note merely returns on the next visit.
    }
  };
  return (
    <div role="note" className="flex items-start gap-2 pl-1 text-muted text-xs leading-relaxed">
      <p className="wrap-anywhere min-w-0 flex-1 py-1">{children}</p>
      <IconButton small icon={X} label={t.dismiss} onClick={dismiss} />
    </div>
  );
}

/** What a small model cannot do, and where to get a better one. */
function LimitsNote({ state: { current, fallbackReason, offer } }: { state: EmbeddedState }): ReactNode {
  const t = useText(embeddedText);
  const command = useEmbeddedCommand();
  if (offer) {
    const size = offer.bytes && !offer.ready ? ` (${formatSize(offer.bytes)})` : "";
    return (
      <Note key="offer" kind="offer">
        {t.offer(current.name, offer.name)}{" "}
        <button type="button" className="link" onClick={() => command.mutate({ action: "use", id: offer.id })}>
          {t.get(offer.name + size)}
        </button>{" "}
        {command.error?.message}
      </Note>
    );
  }
  const { role, name } = current;
  if (role !== "tiny" && role !== "fallback") return null;
  return (
    <Note key={role} kind={role}>
      {role === "tiny" ? t.tiny(name) : t.englishOnly(name)} {fallbackReason && t.standsIn}{" "}
      <SettingsLink section="embedded" className="link whitespace-nowrap">
        {t.betterModel}
      </SettingsLink>
      {" · "}
      <SettingsLink section="provider" className="link whitespace-nowrap">
        {t.useProvider}
      </SettingsLink>
    </Note>
  );
}

function EmbeddedNotice({ patient }: Waiting): ReactNode {
  const t = useText(embeddedText);
  const common = useText(commonText);
  const { data: state } = useEmbedded();
  const command = useEmbeddedCommand();
  if (!state) return null;
  const { current, activity } = state;
  if (activity) return <ModelProgress state={state} patient={patient} />;

  const failure = state.error ?? (current.ready ? null : command.error);
  if (!failure && current.ready) return <LimitsNote state={state} />;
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
      {isHubFault(state.error) && <MirrorForm state={state} />}
    </>
  );
  return (
    <Notice tone={failure ? "error" : "info"} actions={actions}>
      {failure?.message ?? t.notYet(current.bytes ? `${current.name} (${formatSize(current.bytes)})` : current.name)}
    </Notice>
  );
}

/** What stands between the user and a good answer from the embedded model. With a provider, nothing. */
export function ModelNotice({ patient }: Waiting): ReactNode {
  const { data, error } = useModel();
  if (useRole() !== "owner") return null;
  if (!data) return error && <Notice tone="error">{error.message}</Notice>;
  return data.provider === "embedded" && <EmbeddedNotice patient={patient} />;
}
