import { useEffect } from "react";

/** A button that is meant to be pressed in quick succession, such as "Next branch", carries `data-repeats`. */
function isGuarded({ target }: Event): boolean {
  return target instanceof Element && target.closest("button:not([data-repeats])") !== null;
}

function swallow(event: Event): void {
  event.preventDefault();
  event.stopPropagation();
}

/**
 * Makes a double click on a button, or Enter held down on it, one press. It watches the whole page, because the
 * second click often lands on something else: Stop where Send was, or the next row's Delete.
 */
export function useDoubleClickGuard(): void {
  useEffect(() => {
    let beganOnButton = false;
    const onClick = (event: MouseEvent): void => {
      if (event.detail <= 1) beganOnButton = isGuarded(event);
      else if (beganOnButton || isGuarded(event)) swallow(event);
    };
    const onKeyDown = (event: KeyboardEvent): void => {
      if (event.repeat && event.key === "Enter" && isGuarded(event)) swallow(event);
    };
    const mounted = new AbortController();
    const options = { capture: true, signal: mounted.signal };
    window.addEventListener("click", onClick, options);
    window.addEventListener("keydown", onKeyDown, options);
    return () => mounted.abort();
  }, []);
}
