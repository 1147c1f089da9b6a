import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Loading } from "@/components/ui/loaded";
import { Notice } from "@/components/ui/notice";
import type { Chat } from "@/lib/chat/types";
import { updateChat } from "@/lib/client/chat/store";
import { useText } from "@/lib/client/locale";
import { GLANCE_MS, usePersonaFile } from "@/lib/client/queries/personas";
import type { Reference } from "@/lib/client/queries/reference";
import { pinnedText } from "@/lib/client/translations/pinned";
import { withoutPicture } from "@/lib/persona/avatar-line";
import { fileNameOf } from "@/lib/persona/types";

/** Stands in for the editor while a chat has a version or a release, and leads to the file. */
export function PinnedText({ chat, reference }: { chat: Chat; reference: Reference }): ReactNode {
  const t = useText(pinnedText);
  const { data, error } = usePersonaFile(chat.personaId ?? "", GLANCE_MS);
  const personaId = data?.of ?? reference.id;
  const file = fileNameOf(personaId);
  const toFile = (
    <Button small onClick={() => updateChat(chat.id, { personaId })}>
      {t.useFile(file)}
    </Button>
  );
  if (!data && !error) return <Loading />;
  return (
    <div className="flex min-h-0 flex-1 flex-col gap-3 p-3">
      <Notice tone={error ? "error" : "info"} actions={toFile}>
        {error?.message ?? (reference.isPublished ? t.published(file) : t.version(file))}
      </Notice>
      {data && !error && (
        <textarea
          readOnly
          aria-label={t.text}
          value={withoutPicture(data.source)}
          className="min-h-0 flex-1 resize-none rounded-xl bg-panel p-3 font-mono text-[13px] leading-relaxed"
        />
      )}
    </div>
  );
}
