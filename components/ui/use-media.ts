import { useCallback, useSyncExternalStore } from "react";

export function useMinWidth(pixels: number): boolean {
  return useMedia(`(min-width: ${pixels}px)`);
}

export function useMedia(query: string): boolean {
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
    () => true,
  );
}
