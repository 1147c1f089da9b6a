import { useEffect, useSyncExternalStore } from "react";

export interface OnDemand<Module> {
  load: () => Promise<void>;
  current: () => Module | undefined;
  subscribe: (listener: () => void) => () => void;
}

/** Unlike React.lazy, a failed download leaves the plain source on show, and the next user tries again. */
export function onDemand<Module>(importModule: () => Promise<Module>): OnDemand<Module> {
  const listeners = new Set<() => void>();
  let loaded: Module | undefined;
  let loading: Promise<void> | undefined;
  return {
    current: () => loaded,
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
    load() {
      loading ??= importModule().then(
        (module) => {
          loaded = module;
          for (const listener of listeners) listener();
        },
        (error: unknown) => {
          console.warn(error);
          loading = undefined;
        },
      );
      return loading;
    },
  };
}

export function useOnDemand<Module>(source: OnDemand<Module>, needed = true): Module | undefined {
  useEffect(() => {
    if (needed) void source.load();
  }, [source, needed]);
  return useSyncExternalStore(source.subscribe, source.current, source.current);
}
