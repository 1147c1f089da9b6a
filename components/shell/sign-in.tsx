"use client";

import Link from "next/link";
import { type ReactNode, useActionState, useState } from "react";
import { Button } from "@/components/ui/button";
import { Field, Input } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { api, toWireError } from "@/lib/client/api";
import { useText } from "@/lib/client/locale";
import { useFormerSeats, useWasErased } from "@/lib/client/seats/kept";
import { accessText } from "@/lib/client/translations/access";
import { shellText } from "@/lib/client/translations/shell";
import { useHydrated } from "@/lib/client/use-hydrated";
import { preloadable } from "./lazy-part";

const FormerStudent = preloadable(async () => (await import("@/components/classroom/former-student")).FormerStudent);

/** Resolves to the reason for a refusal. */
async function signIn(_previous: string | null, form: FormData): Promise<string | null> {
  const pasted = String(form.get("token")).trim();
  const token = new URLSearchParams(/^https?:.*?\?(.*)/.exec(pasted)?.[1]).get("token") ?? pasted;
  try {
    await api("/api/session", { body: { token } });
    location.reload();
    return null;
  } catch (error) {
    return toWireError(error).message;
  }
}

function TokenForm(): ReactNode {
  const text = useText(accessText);
  const [refusal, submit, pending] = useActionState(signIn, null);
  return (
    <main className="grid min-h-0 flex-1 place-items-center overflow-y-auto p-6">
      <form action={submit} className="flex w-full max-w-sm flex-col gap-4 text-sm">
        <h1 className="font-semibold text-2xl tracking-tight">{text.title}</h1>
        <p className="text-muted leading-relaxed">{text.intro}</p>
        <Field label={text.token} hint={text.tokenHint}>
          {(control) => <Input {...control} name="token" type="password" autoComplete="current-password" required />}
        </Field>
        {refusal && <Notice tone="error">{refusal}</Notice>}
        <Button type="submit" look="primary" disabled={pending}>
          {text.signIn}
        </Button>
        <Link href="/join" className="link self-center">
          {useText(shellText).joinInstead}
        </Link>
      </form>
    </main>
  );
}

/** Only the browser knows whether it was a student's, so the server draws neither. */
export function SignIn(): ReactNode {
  const seats = useFormerSeats();
  const [isTeacher, setTeacher] = useState(false);
  // A seat that goes while this is open was erased too, in another tab.
  const [hadSeats, setHadSeats] = useState(false);
  if (seats.length > 0 && !hadSeats) setHadSeats(true);
  const wasStudent = useWasErased() || hadSeats;
  if (!useHydrated()) return null;
  return !wasStudent || isTeacher ? <TokenForm /> : <FormerStudent seats={seats} onSignIn={() => setTeacher(true)} />;
}
