import { ArrowDown, ArrowUp, Plus, X } from "lucide-react";
import { type ReactNode, useLayoutEffect, useRef } from "react";
import { ROLE_COLOURS } from "@/components/reply/sent-messages";
import { Button, IconButton } from "@/components/ui/button";
import { Select, Textarea } from "@/components/ui/field";
import type { ListedMessage } from "@/lib/classroom/lesson-format";
import { useText } from "@/lib/client/locale";
import { toast } from "@/lib/client/toasts";
import { replyText } from "@/lib/client/translations/reply";
import { workbenchText } from "@/lib/client/translations/workbench";

const ROLES = ["system", "user", "assistant"] as const;

interface MessageListProps {
  messages: ListedMessage[];
  onChange(messages: ListedMessage[]): void;
}

export function MessageList({ messages, onChange }: MessageListProps): ReactNode {
  const t = useText(workbenchText);
  const roles = useText(replyText);
  const list = useRef<HTMLOListElement>(null);
  /** Rows are keyed by position, so the focus has to be sent after the message. */
  const wanted = useRef<{ next: ListedMessage[]; index: number; selector: string }>(undefined);
  useLayoutEffect(() => {
    if (wanted.current?.next !== messages) return;
    const { index, selector } = wanted.current;
    const row = list.current?.children[index];
    (row?.querySelector<HTMLElement>(`${selector}:enabled`) ?? row?.querySelector("textarea"))?.focus();
    wanted.current = undefined;
  }, [messages]);
  /** An Undo puts its one message back into the list as it is by then. */
  const latest = useRef({ messages, onChange });
  useLayoutEffect(() => {
    latest.current = { messages, onChange };
  });
  const changeAndFocus = (next: ListedMessage[], index: number, selector: string): void => {
    wanted.current = { next, index, selector };
    onChange(next);
  };
  const add = (): void => {
    const role = messages.at(-1)?.role === "user" ? "assistant" : "user";
    changeAndFocus([...messages, { role, content: "", off: false }], messages.length, "textarea");
  };

  return (
    <div className="@container flex min-w-0 flex-col gap-[0.5em]">
      <ol ref={list} aria-label={t.messages} className="flex flex-col gap-[0.5em]">
        {messages.map((message, index) => {
          const { role, content, off } = message;
          const n = index + 1;
          const change = (part: Partial<ListedMessage>): void =>
            onChange(messages.with(index, { ...message, ...part }));
          const move = (to: number, name: string): void =>
            changeAndFocus(messages.toSpliced(index, 1).toSpliced(to, 0, message), to, `[name=${name}]`);
          const remove = (): void => {
            onChange(messages.toSpliced(index, 1));
            toast(t.removed, () => latest.current.onChange(latest.current.messages.toSpliced(index, 0, message)));
          };
          return (
            <li
              key={index}
              className={`flex flex-wrap items-center gap-x-2 gap-y-1 border-l-2 pl-2.5 ${ROLE_COLOURS[role]}`}
            >
              <input
                type="checkbox"
                aria-label={t.include(n)}
                data-tip={t.include(n)}
                checked={!off}
                onChange={({ target }) => change({ off: !target.checked })}
                className="size-[1.1em] shrink-0"
              />
              <Select
                aria-label={t.role(n)}
                value={role}
                onChange={({ target }) => change({ role: ROLES[target.selectedIndex] })}
                className="w-[8.6em] text-[0.85em]! text-inherit! font-semibold"
              >
                {ROLES.map((option) => (
                  <option key={option} value={option}>
                    {roles[option]}
                  </option>
                ))}
              </Select>
              <Textarea
                aria-label={t.text(n)}
                value={content}
                onChange={({ target }) => change({ content: target.value })}
                className={`field-sizing-content resize-none py-[0.4em]! text-[0.9em]! @lg:flex-1 @max-lg:order-last @max-lg:w-full ${off ? "text-muted! line-through" : ""}`}
              />
              <div className="ml-auto flex">
                <IconButton
                  small
                  name="up"
                  icon={ArrowUp}
                  label={t.up(n)}
                  disabled={index === 0}
                  onClick={() => move(index - 1, "up")}
                />
                <IconButton
                  small
                  name="down"
                  icon={ArrowDown}
                  label={t.down(n)}
                  disabled={n === messages.length}
                  onClick={() => move(index + 1, "down")}
                />
                <IconButton small icon={X} label={t.remove(n)} onClick={remove} />
              </div>
            </li>
          );
        })}
      </ol>
      {messages.every(({ off }) => off) && <p className="text-muted">{t.nothingOn}</p>}
      <Button small icon={Plus} className="self-start" onClick={add}>
        {t.add}
      </Button>
    </div>
  );
}
