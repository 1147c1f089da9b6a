import { useText } from "@/lib/client/locale";
import { changePublication } from "@/lib/client/queries/publications";
import { dismissToast, toast, toastError, useToasts } from "@/lib/client/toasts";
import { publishText } from "@/lib/client/translations/publish";
import type { PublicationView } from "@/lib/publish/types";
import { useNameOf } from "./wording";

let shown = 0;

/** What it says, and its Undo, are of a state that has passed. */
export const dismissLiveToast = (): void => dismissToast(shown);

/** Rolls back or forward to a release, or with null unpublishes. It takes one click, so it has an Undo. */
export function useSetLive(view: PublicationView): (live: number | null) => Promise<void> {
  const t = useText(publishText);
  const name = useNameOf(view);
  const { id, live: before } = view;
  return (live) =>
    changePublication(id, { live, from: before }).then(() => {
      dismissLiveToast();
      const undo = (): Promise<void> => changePublication(id, { live: before, from: live });
      toast(live === null ? t.nowOff(name) : t.nowLive(name, live), undo);
      shown = useToasts.getState().toasts.at(-1)?.id ?? 0;
    }, toastError);
}
