import { useText } from "@/lib/client/locale";
import { useGo } from "@/lib/client/navigation";
import { deleteLesson, duplicateLesson, editorHref, restoreTrashed } from "@/lib/client/queries/lesson-files";
import { toast } from "@/lib/client/toasts";
import { ownLessonText } from "@/lib/client/translations/lesson-editor";
import type { Locale } from "@/lib/text/locale";

interface LessonActions {
  duplicate(id: string): Promise<void>;
  /** `name` is for the toast. Without a language, both files go. */
  remove(id: string, name: string, language?: Locale): Promise<void>;
}

export function useLessonActions(): LessonActions {
  const t = useText(ownLessonText);
  const go = useGo();
  return {
    duplicate: async (id) => go(editorHref((await duplicateLesson(id)).id)),
    async remove(id, name, language) {
      const { receipt } = await deleteLesson(id, language);
      toast(t.deleted(name), () => restoreTrashed(receipt));
    },
  };
}
