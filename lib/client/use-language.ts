import { useRef, useState } from "react";
import type { Locale } from "@/lib/text/locale";
import { offline } from "./api";
import { applyLocale } from "./appearance";
import { loadPhrases } from "./phrase-packs";
import { getQueryClient } from "./queries/client";
import { toastError } from "./toasts";

/** The page's language, and a way to change it in place. The old one stays until the new one's phrases are here. */
export function useLanguage(initial: Locale): [Locale, (next: Locale) => Promise<void>] {
  const [locale, setLocale] = useState(initial);
  const wanted = useRef(initial);
  const change = async (next: Locale): Promise<void> => {
    wanted.current = next;
    const isLoaded = await loadPhrases(next);
    if (wanted.current !== next) return;
    if (!isLoaded) return toastError(offline());
    applyLocale(next);
    setLocale(next);
    // The server words some of its answers.
    void getQueryClient().invalidateQueries();
  };
  return [locale, change];
}
