import { type ReactNode, useRef } from "react";
import { Button } from "@/components/ui/button";
import type { ChannelView, Standing } from "@/lib/channels/types";
import { useLocale, useText } from "@/lib/client/locale";
import { setStanding } from "@/lib/client/queries/channels";
import { toastError } from "@/lib/client/toasts";
import { channelsText } from "@/lib/client/translations/channels";
import { formatTime } from "./format-time";

const STANDINGS: Standing[] = ["asking", "allowed", "blocked"];

export function People({ channel: { id, people } }: { channel: ChannelView }): ReactNode {
  const t = useText(channelsText);
  const locale = useLocale();
  const whole = useRef<HTMLDivElement>(null);
  if (people.length === 0) return <p className="text-muted">{t.nobody}</p>;

  async function decide(person: string, standing: "allowed" | "blocked"): Promise<void> {
    // The pressed button is about to move to another list.
    whole.current?.focus({ preventScroll: true });
    await setStanding(id, person, standing).catch(toastError);
  }

  return (
    <div ref={whole} tabIndex={-1} className="flex flex-col gap-2 outline-none">
      {STANDINGS.map((standing) => {
        // Oldest first, so that a new request does not move the button that is about to be pressed.
        const listed = people.filter((person) => person.standing === standing).reverse();
        if (listed.length === 0) return null;
        return (
          <details key={standing} open={standing !== "blocked"} className="rounded-xl border px-3 py-2">
            <summary className="cursor-pointer font-medium">{t[standing](listed.length)}</summary>
            {standing === "asking" && <p className="mt-1 text-muted text-xs">{t.checkHandle}</p>}
            <ul aria-label={t[standing](listed.length)} className="max-h-72 divide-y overflow-y-auto">
              {listed.map(({ id: person, name, handle, askedAt }) => (
                <li key={person} className="flex flex-wrap items-center gap-2 py-2 pr-0.5">
                  <div className="wrap-anywhere min-w-32 flex-1">
                    <p>{name}</p>
                    <p className="text-muted text-xs">
                      {handle}
                      {standing === "asking" && ` · ${formatTime(askedAt, locale)}`}
                    </p>
                  </div>
                  {standing !== "allowed" && (
                    <Button small aria-label={`${t.letIn} ${name}`} onClick={() => decide(person, "allowed")}>
                      {t.letIn}
                    </Button>
                  )}
                  {standing !== "blocked" && (
                    <Button
                      small
                      look="quiet"
                      aria-label={`${t.keepOut} ${name}`}
                      onClick={() => decide(person, "blocked")}
                    >
                      {t.keepOut}
                    </Button>
                  )}
                </li>
              ))}
            </ul>
          </details>
        );
      })}
    </div>
  );
}
