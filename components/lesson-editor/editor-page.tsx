"use client";

import { BookOpen, History, Trash2, Undo2 } from "lucide-react";
import { useParams, useSearchParams } from "next/navigation";
import { type ReactNode, useMemo, useState } from "react";
import { LessonsHeader } from "@/components/lessons/lessons-header";
import { Button, buttonClass } from "@/components/ui/button";
import { Select } from "@/components/ui/field";
import { Loaded } from "@/components/ui/loaded";
import { Menu } from "@/components/ui/menu";
import { Notice } from "@/components/ui/notice";
import { PageLink } from "@/components/ui/page-link";
import { readLesson } from "@/lib/classroom/lesson-parse";
import type { LessonFiles } from "@/lib/classroom/own-lessons/types";
import { useLocale, useText } from "@/lib/client/locale";
import { useGo } from "@/lib/client/navigation";
import { useLessonFiles } from "@/lib/client/queries/lesson-files";
import { toast, toastError } from "@/lib/client/toasts";
import { lessonEditorText, ownLessonText } from "@/lib/client/translations/lesson-editor";
import type { Locale } from "@/lib/text/locale";
import { EarlierTexts } from "./earlier-texts";
import { Panes } from "./panes";
import { useEditing } from "./use-editing";
import { useLessonActions } from "./use-lesson-actions";

const otherThan = (language: Locale): Locale => (language === "zh" ? "en" : "zh");

function Editor({ id, files }: { id: string; files: LessonFiles }): ReactNode {
  const t = useText(lessonEditorText);
  const { more } = useText(ownLessonText);
  const locale = useLocale();
  const go = useGo();
  const { remove } = useLessonActions();
  const both = { en: useEditing(id, "en", files.en), zh: useEditing(id, "zh", files.zh) };
  const has = (language: Locale): boolean => Boolean(both[language].file ?? both[language].draft);
  const [first] = useState(has(locale) || !has(otherThan(locale)) ? locale : otherThan(locale));
  const asked = useSearchParams().get("language");
  const language = asked === "en" || asked === "zh" ? asked : first;
  const [editing, twin] = [both[language], both[otherThan(language)]];
  const [showsEarlier, setShowsEarlier] = useState(false);
  const saved = (editing.file ?? twin.file)?.source;
  const title = useMemo(() => readLesson(saved ?? "").lesson.title, [saved]) || id;

  const discard = { label: t.discard, icon: Undo2, run: () => toast(t.discarded, editing.replace(undefined)) };
  const deletions = [
    editing.file &&
      twin.file && { label: t.deleteLanguage(editing.name), run: () => remove(id, editing.name, language) },
    (saved !== undefined || files.unreadable) && {
      label: t.deleteLesson,
      run: () => remove(id, title).then(() => go("/lessons")),
    },
  ];
  const items = [
    ...(editing.draft ? [discard] : []),
    { label: t.earlier, icon: History, run: () => setShowsEarlier(true) },
    ...deletions.flatMap((item) => (item ? { ...item, icon: Trash2, danger: true } : [])),
  ];
  const translate = (
    <Button small onClick={() => editing.replace(twin.source)}>
      {t.translate}
    </Button>
  );
  return (
    <main className="flex min-h-0 flex-1 flex-col">
      <LessonsHeader title={title}>
        <Select
          aria-label={t.language}
          className="h-7! shrink-0 text-xs!"
          value={language}
          onChange={({ target }) => history.replaceState(null, "", `?language=${target.value}`)}
        >
          <option value="en" lang="en">
            English
          </option>
          <option value="zh" lang="zh">
            中文
          </option>
        </Select>
        {saved !== undefined && (
          <PageLink href={`/lessons/${encodeURIComponent(id)}`} className={buttonClass({ look: "quiet", small: true })}>
            <BookOpen aria-hidden size={14} />
            <span className="max-md:sr-only">{t.open}</span>
          </PageLink>
        )}
        <Menu label={more} items={items} />
      </LessonsHeader>
      {files.unreadable && (
        <Notice tone="error" className="m-4">
          {files.unreadable}
        </Notice>
      )}
      {has(language) ? (
        <Panes
          key={language}
          id={id}
          language={language}
          editing={editing}
          twin={twin}
          onDeleteTwin={() => remove(id, twin.name, otherThan(language)).catch(toastError)}
        />
      ) : (
        !files.unreadable && (
          <Notice className="m-4" actions={has(otherThan(language)) && translate}>
            {has(otherThan(language)) ? t.noTwin(editing.name) : t.gone}
          </Notice>
        )
      )}
      {showsEarlier && <EarlierTexts editing={editing} onClose={() => setShowsEarlier(false)} />}
    </main>
  );
}

export function EditorPage(): ReactNode {
  const id = decodeURIComponent(useParams<{ id: string }>().id);
  const query = useLessonFiles(id);
  if (query.data) return <Editor key={id} id={id} files={query.data} />;
  return (
    <main>
      <LessonsHeader title={id} />
      <div className="p-4">
        <Loaded query={query}>{() => null}</Loaded>
      </div>
    </main>
  );
}
