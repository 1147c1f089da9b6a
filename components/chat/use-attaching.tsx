import { Paperclip } from "lucide-react";
import { type ClipboardEvent, type ReactNode, useEffect, useEffectEvent, useRef, useState } from "react";
import { preloadable } from "@/components/shell/lazy-part";
import { IconButton } from "@/components/ui/button";
import type { Attachment } from "@/lib/chat/attachment-types";
import { useRole } from "@/lib/client/actor";
import type { Incoming, Take } from "@/lib/client/attachments/outgoing";
import type { Reader } from "@/lib/client/attachments/room";
import { attachedKey } from "@/lib/client/chat/unsent";
import { useText } from "@/lib/client/locale";
import { useLocal } from "@/lib/client/storage/local";
import { chatText } from "@/lib/client/translations/chat";

const ComposerTray = preloadable(async () => (await import("@/components/attachments/composer-tray")).ComposerTray);

const LONG_PASTE = 10_000;

interface Field {
  composer: string;
  text: string;
  readers: readonly Reader[];
  /** Marks the form in which a question is edited, and holds what that question had. */
  edited?: readonly Attachment[];
  onText(text: string): void;
  /** The focus goes back to the field. */
  onSettled(): void;
}

interface Attaching {
  tray: ReactNode;
  button: ReactNode;
  hasAny: boolean;
  isDragging: boolean;
  take: Take;
  onPaste(event: ClipboardEvent): void;
}

/** The ways in for a composer's attachments. All else about them loads with the first one. */
export function useAttaching(field: Field): Attaching {
  const t = useText(chatText);
  const isAllowed = [useRole() === "owner", useLocal("may-attach")[0]].includes(true);
  const hasAny = useLocal(attachedKey(field.composer))[0] !== undefined;
  const [incoming, setIncoming] = useState<Incoming[]>();
  const [isDragging, setDragging] = useState(false);
  const input = useRef<HTMLInputElement>(null);
  const take = useRef<Take>(null);
  const add = (things: Iterable<File | string>): void =>
    setIncoming([...(incoming ?? []), ...Array.from(things, (what): Incoming => [field.composer, what])]);

  const onDrag = useEffectEvent((event: DragEvent) => {
    const { type, target, dataTransfer } = event;
    const zone = (target as Element).closest?.<HTMLElement>("dialog, .cm-editor, [data-composer]");
    const isOurs =
      dataTransfer?.types.includes("Files") && (zone ? zone.dataset.composer === field.composer : !field.edited);
    setDragging(Boolean(isOurs) && type === "dragover");
    if (!isOurs) return;
    event.preventDefault();
    if (type === "drop") add(dataTransfer?.files ?? []);
  });
  useEffect(() => {
    const left = new AbortController();
    for (const type of ["dragover", "dragleave", "drop"] as const)
      addEventListener(type, (event) => onDrag(event), { signal: left.signal });
    return () => left.abort();
  }, []);

  const hasTray = hasAny || incoming || Boolean(field.edited?.length);
  return {
    hasAny,
    isDragging,
    take: () => (hasTray ? take.current?.() : []),
    tray: hasTray && <ComposerTray ref={take} {...field} isAllowed={isAllowed} incoming={incoming ?? []} />,
    button: isAllowed && (
      <>
        <IconButton icon={Paperclip} label={t.addFiles} onClick={() => input.current?.click()} />
        <input
          ref={input}
          type="file"
          hidden
          multiple
          aria-label={t.attach}
          onChange={({ target }) => {
            add(target.files ?? []);
            target.value = "";
          }}
        />
      </>
    ),
    onPaste(event) {
      const { files, types } = event.clipboardData;
      const text = event.clipboardData.getData("text/plain");
      // Word and Excel put a picture of the text beside it.
      if (files.length > 0 && !(text && types.includes("text/html"))) add(files);
      else if (isAllowed && text.length > LONG_PASTE) add([text]);
      else return;
      event.preventDefault();
    },
  };
}
