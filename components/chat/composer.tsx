import { ArrowUp, Square } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useEffect, useId, useLayoutEffect, useRef, useState } from "react";
import { IconButton } from "@/components/ui/button";
import { useImeGuard } from "@/components/ui/use-ime-guard";
import type { Take } from "@/lib/client/attachments/outgoing";
import type { Reader } from "@/lib/client/attachments/room";
import { useText } from "@/lib/client/locale";
import { useLocal } from "@/lib/client/storage/local";
import { chatText } from "@/lib/client/translations/chat";
import { endWalk, stepWalk } from "./input-history";
import { useAttaching } from "./use-attaching";
import { isEnter, useEnter } from "./use-enter";

export interface Completion {
  /** With its sign, such as "/reset". */
  word: string;
  description: string;
  /** It takes no arguments, so choosing it sends it. */
  complete?: boolean;
}

interface ComposerProps {
  /** Where the unsent text is kept. */
  draftKey: string;
  busy: boolean;
  placeholder: string;
  completions?: readonly Completion[];
  /** Buttons before the send button. */
  tools?: ReactNode;
  readers: readonly Reader[];
  /** Returns false to leave the text where it is. The attachments stay unless they are taken. */
  onSend(text: string, take: Take): boolean;
  onStop(): void;
}

const MAX_OPTIONS = 10;

/** A command is completed at the start of the text, and a mention wherever a word starts. */
function matching(completions: readonly Completion[], text: string): { typed: string; options: Completion[] } {
  const typed = /^\/\S*$|(?<!\S)@\S*$/.exec(text.slice(-200))?.[0] ?? "";
  const options = completions.filter(({ word }) => typed && word.toLowerCase().startsWith(typed.toLowerCase()));
  return { typed, options: options.slice(0, MAX_OPTIONS) };
}

export function Composer({
  draftKey,
  busy,
  placeholder,
  completions = [],
  tools,
  readers,
  onSend,
  onStop,
}: ComposerProps): ReactNode {
  const t = useText(chatText);
  const [text = "", store] = useLocal<string>(draftKey);
  const field = useRef<HTMLTextAreaElement>(null);
  const ime = useImeGuard();
  const enter = useEnter();
  const listId = useId();
  /** The highlighted completion; null while the list is closed. */
  const [active, setActive] = useState<number | null>(null);
  const { typed, options } = matching(active === null ? [] : completions, text);

  const setText = (next: string): void => {
    store(next || undefined);
    setActive(null);
  };
  const onSettled = (): void => field.current?.focus();
  const attaching = useAttaching({ composer: draftKey, text, readers, onText: setText, onSettled });
  useLayoutEffect(() => {
    if (!field.current || CSS.supports("field-sizing", "content")) return;
    field.current.style.height = "auto";
    field.current.style.height = `${field.current.scrollHeight}px`;
  }, [text]);
  useEffect(() => {
    // On a phone, focus would raise the keyboard over the page.
    if (
      draftKey &&
      matchMedia("(pointer: fine)").matches &&
      !document.activeElement?.closest("input, dialog, .cm-editor")
    ) {
      field.current?.focus();
    }
  }, [draftKey]);

  const send = (message: string): void => {
    if (!(message.trim() || attaching.hasAny) || !onSend(message, attaching.take)) return;
    setText(endWalk(draftKey, message));
  };
  const fillIn = ({ word }: Completion): void => setText(`${text.slice(0, -typed.length)}${word} `);
  const choose = (option: Completion): void => {
    if (option.complete) send(option.word);
    else fillIn(option);
    field.current?.focus();
  };

  const onKeyDown = (event: KeyboardEvent<HTMLTextAreaElement>): void => {
    if (ime.isComposing(event) || event.shiftKey || event.altKey) return;
    const direction = event.key === "ArrowUp" ? -1 : event.key === "ArrowDown" ? 1 : 0;
    const option = options[active ?? 0];
    if (option && direction) setActive(((active ?? 0) + direction + options.length) % options.length);
    else if (option && event.key === "Tab") fillIn(option);
    else if (option && event.key === "Escape") setActive(null);
    else if (option && isEnter(event) && option.word !== typed) choose(option);
    else if (enter.sends(event)) send(text);
    else if (busy && event.key === "Escape") onStop();
    else {
      const recalled = direction ? stepWalk(draftKey, event.currentTarget, direction) : undefined;
      if (recalled === undefined) return;
      setText(recalled);
    }
    event.preventDefault();
  };

  return (
    <>
      {attaching.tray}
      <div
        data-dragging={attaching.isDragging || undefined}
        className="data-dragging:border-accent data-dragging:border-dashed data-dragging:bg-accent/8 relative flex items-end gap-1 rounded-3xl border border-line-strong/70 bg-raised p-1.5 shadow-sm transition-colors has-[textarea:focus]:border-accent/70 has-[textarea:focus]:ring-3 has-[textarea:focus]:ring-accent/10 sm:p-2 [&>button]:rounded-full"
      >
        {options.length > 0 && (
          <div
            id={listId}
            role="listbox"
            aria-label={t.commands}
            className="absolute inset-x-0 bottom-full z-10 mb-2 rounded-xl border bg-raised p-1 shadow-lg"
          >
            {options.map((option, index) => (
              <button
                key={option.word}
                id={`${listId}-${index}`}
                type="button"
                role="option"
                tabIndex={-1}
                aria-selected={index === active}
                onClick={() => choose(option)}
                className="flex w-full gap-3 rounded-lg px-2.5 py-1.5 text-left hover:bg-hover aria-selected:bg-hover"
              >
                <span className="shrink-0 font-mono">{option.word}</span>
                <span className="truncate text-muted">{option.description}</span>
              </button>
            ))}
          </div>
        )}
        {attaching.button}
        <textarea
          ref={field}
          rows={1}
          value={text}
          aria-label={t.message}
          aria-controls={options.length ? listId : undefined}
          aria-activedescendant={options.length ? `${listId}-${active}` : undefined}
          placeholder={placeholder}
          dir="auto"
          enterKeyHint={enter.hint}
          onChange={(event) => {
            setText(event.target.value);
            setActive(0);
          }}
          onKeyDown={onKeyDown}
          onPaste={attaching.onPaste}
          {...ime.watch}
          className="field-sizing-content max-h-[35dvh] min-w-0 flex-1 resize-none px-1 py-1.5 first:pl-3 text-base leading-6 outline-none placeholder:truncate sm:text-[15px]"
        />
        {tools}
        {busy ? (
          <IconButton look="plain" icon={Square} label={t.stop} onClick={onStop} />
        ) : (
          <IconButton
            look="primary"
            icon={ArrowUp}
            label={t.send}
            disabled={!text.trim() && !attaching.hasAny}
            onClick={() => send(text)}
          />
        )}
      </div>
    </>
  );
}
