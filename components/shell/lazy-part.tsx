import { type ComponentType, createContext, lazy, type ReactNode, use, useCallback, useEffect, useState } from "react";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { offline } from "@/lib/client/api";
import { useText, withPhrases } from "@/lib/client/locale";
import { toastError } from "@/lib/client/toasts";
import { commonText } from "@/lib/client/translations/common";

const TryAgain = createContext(() => {});

/** A dialog that cannot open says why and closes; any other part says so in its place. */
function Unloaded({ onClose }: { onClose?(): void }): ReactNode {
  const t = useText(commonText);
  const tryAgain = use(TryAgain);
  const [close] = useState(() => onClose);
  useEffect(() => {
    if (!close) return;
    toastError(offline());
    close();
  }, [close]);
  if (close) return null;
  const retry = (
    <Button small onClick={tryAgain}>
      {t.retry}
    </Button>
  );
  return (
    <Notice tone="error" className="m-3" actions={retry}>
      {offline().message}
    </Notice>
  );
}

/** Like React.lazy, but a download that fails leaves the page standing, and is tried again the next time. */
export function lazyPart<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
  Missing: ComponentType<Props> = Unloaded,
): ComponentType<Props> {
  function Failed(props: Props): ReactNode {
    useEffect(() => {
      latest = attempt();
    }, []);
    return <Missing {...props} />;
  }
  const attempt = (): ComponentType<Props> =>
    lazy(async () => ({ default: await withPhrases(load()).catch(() => Failed) }));
  let latest = attempt();
  return function Part(props) {
    const [Loaded, setLoaded] = useState(() => latest);
    // A new value would have React search the whole part for its readers, on every draw of a growing reply.
    const tryAgain = useCallback(() => setLoaded(() => latest), []);
    return (
      <TryAgain value={tryAgain}>
        <Loaded {...props} />
      </TryAgain>
    );
  };
}

/**
 * For what a press opens. It draws nothing until it has arrived, and fails as a `lazyPart` does. It never suspends,
 * because React holds back for 300 ms whatever has.
 */
export function preloadable<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
  Missing: ComponentType<Props> = Unloaded,
): ComponentType<Props> & { preload(): Promise<void> } {
  let Loaded: ComponentType<Props> | undefined;
  const preload = async (): Promise<void> => {
    Loaded ??= await withPhrases(load()).catch(() => undefined);
  };
  function Part(props: Props): ReactNode {
    const [waiting, setWaiting] = useState(!Loaded);
    useEffect(() => {
      if (waiting) preload().then(() => setWaiting(false));
    }, [waiting]);
    if (Loaded) return <Loaded {...props} />;
    return <TryAgain value={() => setWaiting(true)}>{!waiting && <Missing {...props} />}</TryAgain>;
  }
  return Object.assign(Part, { preload });
}
