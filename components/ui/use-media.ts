import { useCallback, useSyncExternalStore } from "react";

/** `assumed` is the answer on the server, and until the page has woken. */
export function useMinWidth(pixels: number, assumed = true): boolean {
  return useMedia(`(min-width: ${pixels}px)`, assumed);
}

export function useMedia(query: string, assumed = true): boolean {
  const subscribe = useCallback(
    (notify: () => void) => {
      const media = matchMedia(query);
      media.addEventListener("change", notify);
      return () => media.removeEventListener("change", notify);
    },
    [query],
  );
  return useSyncExternalStore(
    subscribe,
    () => matchMedia(query).matches,
    () => assumed,
  );
}
