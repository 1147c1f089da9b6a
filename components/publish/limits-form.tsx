import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Confirm } from "@/components/ui/confirm";
import { Field, Input } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { useText } from "@/lib/client/locale";
import { changePublication } from "@/lib/client/queries/publications";
import { publishText } from "@/lib/client/translations/publish";
import type { PublicationView } from "@/lib/publish/types";

const FIELDS = ["dailyTokens", "callsPerMinute", "replyTokens", "atOnce", "retentionDays"] as const;
type Name = (typeof FIELDS)[number];

export function LimitsForm({ view: { id, settings, visits } }: { view: PublicationView }): ReactNode {
  const t = useText(publishText);
  // Only what was typed is sent, so that another tab's change to another field stays.
  const [typed, setTyped] = useState<Partial<Record<Name, string>>>({});
  const [isAsking, setAsking] = useState(false);
  const saved = { ...settings.limits, retentionDays: settings.retentionDays };
  const { retentionDays, ...limits }: Partial<Record<Name, number>> = Object.fromEntries(
    Object.entries(typed).map(([name, text]) => [name, Number(text)]),
  );
  const saving = useMutation({
    mutationFn: () => changePublication(id, { limits, retentionDays }),
    onSuccess: () => setTyped({}),
  });
  const isChanged = Object.keys(typed).length > 0;
  const deletesSome = visits > 0 && !!retentionDays && retentionDays > 0 && retentionDays < saved.retentionDays;
  return (
    <>
      <form
        className="flex flex-col gap-4"
        onSubmit={(event) => {
          event.preventDefault();
          if (deletesSome) setAsking(true);
          else if (isChanged && !saving.isPending) saving.mutate();
        }}
      >
        <div className="grid gap-4 sm:grid-cols-2">
          {FIELDS.map((name) => (
            <Field key={name} label={t[name]} hint={t[`${name}Hint`]}>
              {(control) => (
                <Input
                  {...control}
                  required
                  type="number"
                  name={name}
                  readOnly={saving.isPending}
                  value={typed[name] ?? saved[name]}
                  onChange={({ target }) => setTyped({ ...typed, [name]: target.value })}
                />
              )}
            </Field>
          ))}
        </div>
        {saving.error && <Notice tone="error">{saving.error.message}</Notice>}
        <div className="flex items-center gap-3">
          <Button type="submit" look={isChanged ? "primary" : "plain"} disabled={!isChanged || saving.isPending}>
            {t.saveLimits}
          </Button>
          <p role="status" className="text-muted">
            {saving.isSuccess && !isChanged && t.limitsSaved}
          </p>
        </div>
      </form>
      {isAsking && retentionDays && (
        <Confirm
          action={t.shorten}
          warning={t.shortenWarning(retentionDays)}
          onConfirm={async () => saving.mutate()}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  );
}
