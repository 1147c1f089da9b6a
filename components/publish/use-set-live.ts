import { useText } from "@/lib/client/locale";
import { changePublication } from "@/lib/client/queries/publications";
import { toast, toastError } from "@/lib/client/toasts";
import { publishText } from "@/lib/client/translations/publish";
import type { PublicationView } from "@/lib/publish/types";
import { useNameOf } from "./wording";

/** Rolls back or forward to a release, or with null unpublishes. It takes one click, so it has an Undo. */
export function useSetLive(view: PublicationView): (live: number | null) => Promise<void> {
  const t = useText(publishText);
  const name = useNameOf(view);
  const { id, live: before } = view;
  return (live) =>
    changePublication(id, { live }).then(
      () =>
        toast(live === null ? t.nowOff(name) : t.nowLive(name, live), () => changePublication(id, { live: before })),
      toastError,
    );
}
