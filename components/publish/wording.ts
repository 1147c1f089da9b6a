import { useText } from "@/lib/client/locale";
import { usePersonas } from "@/lib/client/queries/personas";
import { publishText } from "@/lib/client/translations/publish";
import type { PublicationView, ReleaseSummary } from "@/lib/publish/types";
import type { Locale } from "@/lib/text/locale";

export const LINK = "rounded text-accent underline underline-offset-2";

export const formatMinute = (time: number, locale: Locale): string =>
  new Date(time).toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" });

/** The live one, or else the one that was live last. */
export const mainRelease = ({ releases, lastLive }: PublicationView): ReleaseSummary | undefined =>
  releases.find(({ number }) => number === lastLive) ?? releases[0];

/** The persona's name in the library, or where it has left that, the one under which it was published. */
export function useNameOf(view: PublicationView | null | undefined): string {
  const own = usePersonas().data?.find(({ id }) => id === view?.persona);
  return own?.name ?? (view && mainRelease(view)?.name) ?? "";
}

export function useStateSentence(view: PublicationView, model?: string): string {
  const t = useText(publishText);
  const name = useNameOf(view);
  if (view.live === null) return t.isOff(name);
  if (view.persona === null) return t.isTrashed(name);
  return model ? t.isLive(name, view.live, model) : t.nowLive(name, view.live);
}

/** The release that the live one replaced, and not merely the one before it, which may have been rolled back. */
export function rollBackTarget(view: PublicationView): ReleaseSummary | undefined {
  const replaced = view.live !== null && view.persona !== null && mainRelease(view)?.replaced;
  return view.releases.find(({ number }) => number === replaced);
}
