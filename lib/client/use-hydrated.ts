import { useSyncExternalStore } from "react";

const never = () => () => undefined;

/** False on the server, and while React takes over what the server drew. Each Suspense boundary has its own turn. */
export function useHydrated(): boolean {
  return useSyncExternalStore(
    never,
    () => true,
    () => false,
  );
}
