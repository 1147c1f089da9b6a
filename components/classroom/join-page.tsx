"use client";

import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useEffect, useState } from "react";
import { preloadable } from "@/components/shell/lazy-part";
import { Button } from "@/components/ui/button";
import { Field, Input } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import type { OwnSeat } from "@/lib/classroom/types";
import { useRole } from "@/lib/client/actor";
import { api } from "@/lib/client/api";
import { useText } from "@/lib/client/locale";
import { noteSeat, useFormerSeats } from "@/lib/client/seats/kept";
import { joinText } from "@/lib/client/translations/classroom";

const EarlierClasses = preloadable(async () => (await import("./former-student")).EarlierClasses);

export function JoinPage(): ReactNode {
  const t = useText(joinText);
  const role = useRole();
  const seats = useFormerSeats();
  const [invitation, setInvitation] = useState<{ code: string; secret?: string }>({ code: "" });
  const [nickname, setNickname] = useState("");
  useEffect(() => {
    const read = (): void => {
      // After the #, so that it reaches no proxy's log.
      const [code = "", secret] = location.hash.slice(1).split(".");
      if (code) setInvitation({ code, secret });
    };
    read();
    // A second code, scanned into the same tab, loads no new page.
    addEventListener("hashchange", read);
    return () => removeEventListener("hashchange", read);
  }, []);
  const joining = useMutation({
    mutationFn: () => api<{ seat: OwnSeat }>("/api/join", { body: { ...invitation, nickname } }),
    onSuccess({ seat }) {
      noteSeat(seat);
      // A whole new page, since the browser's stores are keyed by who is using it.
      location.replace("/class");
    },
  });
  return (
    <main className="grid min-h-0 flex-1 grid-cols-1 place-items-center gap-10 overflow-y-auto p-6">
      <form
        className="flex w-full max-w-sm flex-col gap-4"
        onSubmit={(event) => {
          event.preventDefault();
          joining.mutate();
        }}
      >
        <h1 className="font-semibold text-2xl tracking-tight">{t.title}</h1>
        {role === "student" && (
          <Notice
            actions={
              <a href="/class" className="link">
                {t.backToClass}
              </a>
            }
          >
            {t.alreadyIn}
          </Notice>
        )}
        {role === "owner" && <Notice>{t.asOwner}</Notice>}
        <Field label={t.code}>
          {(control) => (
            <Input
              {...control}
              required
              autoCapitalize="characters"
              autoComplete="off"
              spellCheck={false}
              className="h-11! font-mono text-lg! uppercase tracking-widest"
              value={invitation.code}
              onChange={(event) => setInvitation({ code: event.target.value })}
            />
          )}
        </Field>
        <Field label={t.nickname}>
          {(control) => (
            <Input
              {...control}
              required
              maxLength={30}
              autoComplete="off"
              className="h-11! text-base!"
              value={nickname}
              onChange={(event) => setNickname(event.target.value)}
            />
          )}
        </Field>
        {joining.error && <Notice tone="error">{joining.error.message}</Notice>}
        <Button type="submit" look="primary" className="h-11!" disabled={joining.isPending || joining.isSuccess}>
          {t.join}
        </Button>
        <p className="text-muted text-xs leading-relaxed">{t.privacy}</p>
      </form>
      {seats.length > 0 && !joining.isSuccess && <EarlierClasses seats={seats} />}
    </main>
  );
}
