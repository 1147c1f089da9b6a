import { offline } from "@/lib/client/api";
import { download } from "@/lib/client/download";
import { useLocale, useText } from "@/lib/client/locale";
import { toast, toastError } from "@/lib/client/toasts";
import { compareText } from "@/lib/client/translations/compare";
import "./compare.css";

/** Saves the rows that are given, as they are drawn, in one PNG. */
export function usePicture(): (rows: readonly Element[]) => Promise<void> {
  const t = useText(compareText);
  const locale = useLocale();
  return async (rows) => {
    try {
      const { drawRows } = await import("@/lib/client/compare/picture").catch(() => Promise.reject(offline()));
      const picture = await drawRows(rows, t.caption(new Date().toLocaleDateString(locale, { dateStyle: "long" })));
      if (picture) download(`${t.title}.png`, picture, "image/png");
      else toast(t.tooLong);
    } catch (error) {
      toastError(error);
    }
  };
}
