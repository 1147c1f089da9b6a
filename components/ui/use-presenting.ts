import { useEffect, useState } from "react";

/** A projector view. It asks for the whole screen, works without it, and ends with Escape. */
export function usePresenting(): [boolean, (presenting: boolean) => void] {
  const [presenting, setPresenting] = useState(false);
  useEffect(() => {
    if (!presenting) return;
    const listening = new AbortController();
    const { signal } = listening;
    document.documentElement.requestFullscreen?.().catch(() => undefined);
    document.documentElement.dataset.presenting = "";
    document.addEventListener("fullscreenchange", () => document.fullscreenElement || setPresenting(false), { signal });
    document.addEventListener("keydown", ({ key }) => key === "Escape" && setPresenting(false), { signal });
    return () => {
      listening.abort();
      delete document.documentElement.dataset.presenting;
      if (document.fullscreenElement) document.exitFullscreen();
    };
  }, [presenting]);
  return [presenting, setPresenting];
}
