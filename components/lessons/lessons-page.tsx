"use client";

import { Copy, Pencil, Plus, Trash2 } from "lucide-react";
import Link from "next/link";
import { type ReactNode, useState } from "react";
import { fileName, useLessonDraft } from "@/components/lesson-editor/drafts";
import { TitleDialog } from "@/components/lesson-editor/title-dialog";
import { TrashDialog } from "@/components/lesson-editor/trash-dialog";
import { useLessonActions } from "@/components/lesson-editor/use-lesson-actions";
import { PlanList } from "@/components/plans/plan-list";
import { useTeachTabs } from "@/components/shell/teach-tabs";
import { Button } from "@/components/ui/button";
import { Loaded } from "@/components/ui/loaded";
import { Menu } from "@/components/ui/menu";
import { Page } from "@/components/ui/page";
import type { LessonSummary } from "@/lib/classroom/lesson-format";
import { useRole } from "@/lib/client/actor";
import { useText } from "@/lib/client/locale";
import { useGo } from "@/lib/client/navigation";
import { editorHref, startLesson } from "@/lib/client/queries/lesson-files";
import { useLessons } from "@/lib/client/queries/lessons";
import { commonText } from "@/lib/client/translations/common";
import { ownLessonText } from "@/lib/client/translations/lesson-editor";
import { lessonText } from "@/lib/client/translations/lessons";

function LessonMenu({ id, title }: { id: string; title: string }): ReactNode {
  const t = useText(ownLessonText);
  const common = useText(commonText);
  const go = useGo();
  const { duplicate, remove } = useLessonActions();
  const items = [
    { label: t.edit, icon: Pencil, run: () => go(editorHref(id)) },
    { label: t.duplicate, icon: Copy, run: () => duplicate(id) },
    { label: common.delete, icon: Trash2, danger: true, run: () => remove(id, title) },
  ];
  return <Menu label={t.actionsFor(title)} className="-ml-2 mt-2 mr-2" items={items} />;
}

function LessonRow({ lesson, number }: { lesson: LessonSummary; number: number }): ReactNode {
  const { id, title, summary, steps, minutes, error } = lesson;
  const t = useText(lessonText);
  const { unsaved } = useText(ownLessonText);
  const isOwner = useRole() === "owner";
  const drafts = [useLessonDraft(fileName(id, "en")), useLessonDraft(fileName(id, "zh"))];
  return (
    <li className="flex items-start hover:bg-hover">
      <Link
        href={isOwner && error ? editorHref(id) : `/lessons/${encodeURIComponent(id)}`}
        className="-outline-offset-2 flex min-w-0 flex-1 gap-3 px-4 py-3"
      >
        <span className="w-4 shrink-0 text-muted tabular-nums">{number}</span>
        <span className="wrap-anywhere flex min-w-0 flex-1 flex-wrap justify-between gap-x-3 gap-y-0.5">
          <span className="font-semibold">
            {title}
            {drafts.some(Boolean) && <span className="ml-2 font-normal text-warning text-xs">{unsaved}</span>}
          </span>
          {!error && (
            <span className="text-muted tabular-nums max-sm:order-last max-sm:text-xs">{t.size(steps, minutes)}</span>
          )}
          <span className={`w-full leading-relaxed ${error ? "text-danger" : "text-muted"}`}>{error ?? summary}</span>
        </span>
      </Link>
      {isOwner && <LessonMenu id={id} title={title} />}
    </li>
  );
}

export function LessonsPage(): ReactNode {
  const t = useText(lessonText);
  const words = useText(ownLessonText);
  const isOwner = useRole() === "owner";
  const go = useGo();
  const [dialog, setDialog] = useState<"new" | "trash">();
  const close = (): void => setDialog(undefined);
  const create = async (title: string): Promise<void> => go(editorHref((await startLesson(title)).id));
  const start = (
    <Button icon={Plus} onClick={() => setDialog("new")}>
      {words.newLesson}
    </Button>
  );
  return (
    <Page title={t.lessons} lead={t.lead} tabs={useTeachTabs()} actions={isOwner && start}>
      <Loaded query={useLessons()}>
        {(lessons) =>
          lessons.length === 0 ? (
            <p className="text-muted">{words.none}</p>
          ) : (
            <ol className="divide-y overflow-hidden rounded-2xl border bg-raised">
              {lessons.map((lesson, index) => (
                <LessonRow key={lesson.id} lesson={lesson} number={index + 1} />
              ))}
            </ol>
          )
        }
      </Loaded>
      {isOwner && (
        <>
          <PlanList />
          <Button small look="quiet" icon={Trash2} className="self-start" onClick={() => setDialog("trash")}>
            {words.trash}
          </Button>
        </>
      )}
      {dialog === "new" && <TitleDialog heading={words.newLesson} onCreate={create} onClose={close} />}
      {dialog === "trash" && <TrashDialog onClose={close} />}
    </Page>
  );
}
