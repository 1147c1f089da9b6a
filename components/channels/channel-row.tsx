import { CircleAlert, CircleCheck, CircleDashed, CirclePause, KeyRound, Pause, Play, Trash2 } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { IconButton } from "@/components/ui/button";
import { Confirm } from "@/components/ui/confirm";
import { Notice } from "@/components/ui/notice";
import type { ChannelView } from "@/lib/channels/types";
import { useLocale, useText } from "@/lib/client/locale";
import { changeChannel, removeChannel } from "@/lib/client/queries/channels";
import { toastError } from "@/lib/client/toasts";
import { channelsText } from "@/lib/client/translations/channels";
import { formatTime } from "./format-time";
import { People } from "./people";
import { SecretForm } from "./secret-form";

const LOOKS = {
  connected: [CircleCheck, "text-success"],
  connecting: [CircleDashed, "text-muted"],
  waiting: [CircleDashed, "text-muted"],
  retrying: [CircleAlert, "text-warning"],
  refused: [CircleAlert, "text-danger"],
  paused: [CirclePause, "text-muted"],
  unpublished: [CirclePause, "text-muted"],
} as const;

function LastError({ channel: { lastError, state } }: { channel: ChannelView }): ReactNode {
  const t = useText(channelsText);
  const locale = useLocale();
  if (!lastError) return null;
  const text = t.lastError(formatTime(lastError.at, locale)) + lastError.message;
  if (state === "refused" || state === "retrying") return <Notice tone="warning">{text}</Notice>;
  return <p className="wrap-anywhere text-muted text-xs leading-relaxed">{text}</p>;
}

export function ChannelRow({ channel, namesPersona }: { channel: ChannelView; namesPersona?: boolean }): ReactNode {
  const t = useText(channelsText);
  const { id, kind, name, state, persona } = channel;
  const [doing, setDoing] = useState<"replace" | "remove" | null>(null);
  const replaceButton = useRef<HTMLButtonElement>(null);
  const [Icon, colour] = LOOKS[state];
  const isPaused = state === "paused";
  return (
    <li className="flex flex-col gap-3 py-4 first:pt-0 last:pb-0">
      <div className="flex items-start gap-1">
        <div className="wrap-anywhere min-w-0 flex-1">
          <p>
            <span className="mr-2 font-medium">{t[kind]}</span>
            <span className="text-muted">{name}</span>
          </p>
          <div className="mt-1 flex flex-wrap gap-x-3 gap-y-1 text-xs">
            <p role="status" className={`flex items-center gap-1 font-medium ${colour}`}>
              <Icon aria-hidden size={14} className="shrink-0" />
              {t[state]}
            </p>
            {namesPersona && <p className="text-muted">{persona === null ? t.inTrash : t.answersAs(persona)}</p>}
          </div>
        </div>
        <IconButton
          small
          icon={isPaused ? Play : Pause}
          label={isPaused ? t.resume(name) : t.pause(name)}
          onClick={() => changeChannel(id, { paused: !isPaused }).catch(toastError)}
        />
        <IconButton
          small
          ref={replaceButton}
          icon={KeyRound}
          label={t.replace(name)}
          aria-expanded={doing === "replace"}
          onClick={() => setDoing("replace")}
        />
        <IconButton small icon={Trash2} label={t.remove(name)} onClick={() => setDoing("remove")} />
      </div>
      <LastError channel={channel} />
      {doing === "replace" && (
        <SecretForm
          kind={kind}
          onSave={({ secret }) => changeChannel(id, { secret })}
          onClose={() => {
            setDoing(null);
            replaceButton.current?.focus();
          }}
        />
      )}
      {(state === "connected" || channel.people.length > 0) && <People channel={channel} />}
      {doing === "remove" && (
        <Confirm
          action={t.remove(name)}
          warning={t.removeWarning}
          onConfirm={() => removeChannel(id)}
          onClose={() => setDoing(null)}
        />
      )}
    </li>
  );
}
