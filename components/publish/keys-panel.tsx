import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { Fold } from "@/components/rules/fold";
import { Button } from "@/components/ui/button";
import { Confirm } from "@/components/ui/confirm";
import { CopyButton } from "@/components/ui/copy-button";
import { Field, Input } from "@/components/ui/field";
import { Loaded } from "@/components/ui/loaded";
import { Notice } from "@/components/ui/notice";
import { useLocale, useText } from "@/lib/client/locale";
import { createKey, revokeKey, useKeys } from "@/lib/client/queries/publications";
import { publishText } from "@/lib/client/translations/publish";
import type { KeySummary } from "@/lib/publish/keys";
import type { PublicationView } from "@/lib/publish/types";
import { KeySnippets } from "./key-snippets";
import { formatMinute } from "./wording";

/** The form that had the focus has made way for the secret. */
const takeFocus = (secret: HTMLElement | null): void => secret?.focus();

function KeyRow({ summary }: { summary: KeySummary }): ReactNode {
  const t = useText(publishText);
  const locale = useLocale();
  const [isAsking, setAsking] = useState(false);
  const { name, ending, createdAt, usedAt } = summary;
  const used = usedAt === null ? t.neverUsed : t.lastUsed(formatMinute(usedAt, locale));
  return (
    <li className="flex items-center gap-3 px-3 py-2">
      <div className="wrap-anywhere min-w-0 flex-1">
        <span className="font-medium">{name}</span> <span className="font-mono text-muted text-xs">…{ending}</span>
        <p className="text-muted text-xs">
          {t.created(formatMinute(createdAt, locale))} · {used}
        </p>
      </div>
      <Button small look="danger" aria-label={t.revokeNamed(name)} onClick={() => setAsking(true)}>
        {t.revoke}
      </Button>
      {isAsking && (
        <Confirm
          action={t.revokeNamed(name)}
          warning={t.revokeWarning}
          onConfirm={() => revokeKey(summary)}
          onClose={() => setAsking(false)}
        />
      )}
    </li>
  );
}

export function KeysPanel({ view: { id, url, persona } }: { view: PublicationView }): ReactNode {
  const t = useText(publishText);
  const keys = useKeys(id);
  const [name, setName] = useState("");
  const making = useMutation({ mutationFn: () => createKey(id, name), onSuccess: () => setName(""), gcTime: 0 });
  const made = keys.data?.some((key) => key.id === making.data?.id) || keys.error ? making.data : undefined;
  return (
    <>
      <p className="text-muted leading-relaxed">{t.keysNote}</p>
      {made ? (
        <Notice
          tone="success"
          actions={
            <>
              <CopyButton text={made.secret} caption={t.copyKey} />
              <Button small look="quiet" onClick={() => making.reset()}>
                {t.haveCopied}
              </Button>
            </>
          }
        >
          {t.shownOnce(made.name)}
          <code
            ref={takeFocus}
            tabIndex={-1}
            data-testid="key-secret"
            data-unsaved
            className="block select-all break-all pt-1 font-mono text-[13px] outline-none"
          >
            {made.secret}
          </code>
        </Notice>
      ) : (
        <form
          onSubmit={(event) => {
            event.preventDefault();
            if (name.trim() && !making.isPending) making.mutate();
          }}
        >
          <Field label={t.keyName}>
            {(control) => (
              <div className="flex gap-2">
                <Input
                  {...control}
                  name="name"
                  autoComplete="off"
                  maxLength={100}
                  placeholder={t.keyExample}
                  className="flex-1"
                  value={name}
                  onChange={({ target }) => setName(target.value)}
                />
                <Button type="submit" disabled={!name.trim() || making.isPending}>
                  {t.createKey}
                </Button>
              </div>
            )}
          </Field>
        </form>
      )}
      {making.error && <Notice tone="error">{making.error.message}</Notice>}
      <Loaded query={keys}>
        {(list) =>
          list.length === 0 ? (
            <p className="text-muted">{t.noKeys}</p>
          ) : (
            <ul className="divide-y rounded-xl border bg-raised">
              {list.map((summary) => (
                <KeyRow key={summary.id} summary={summary} />
              ))}
            </ul>
          )
        }
      </Loaded>
      {persona !== null && (
        <Fold title={t.howToCall} open={Boolean(made)}>
          <KeySnippets origin={new URL(url).origin} model={`${persona}@published`} secret={made?.secret} />
        </Fold>
      )}
    </>
  );
}
