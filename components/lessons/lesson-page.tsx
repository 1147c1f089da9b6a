"use client";

import { Pencil } from "lucide-react";
import Link from "next/link";
import { useParams } from "next/navigation";
import type { ReactNode } from "react";
import { HandoutButton } from "@/components/handout/handout-button";
import { buttonClass } from "@/components/ui/button";
import { Loaded } from "@/components/ui/loaded";
import { Page } from "@/components/ui/page";
import { PageLink } from "@/components/ui/page-link";
import { useRole } from "@/lib/client/actor";
import { toWireError } from "@/lib/client/api";
import { useText } from "@/lib/client/locale";
import { editorHref } from "@/lib/client/queries/lesson-files";
import { useLesson } from "@/lib/client/queries/lessons";
import { ownLessonText } from "@/lib/client/translations/lesson-editor";
import { lessonText } from "@/lib/client/translations/lessons";
import { Player } from "./player";

export function LessonPage(): ReactNode {
  const t = useText(lessonText);
  const { edit } = useText(ownLessonText);
  const isOwner = useRole() === "owner";
  const id = decodeURIComponent(useParams<{ id: string }>().id);
  const query = useLesson(id);
  const [first, ...rest] = query.data?.steps.map((step, index) => ({ lesson: id, index, step })) ?? [];
  if (query.data && first) {
    const { title, warning } = query.data;
    const actions = (index: number): ReactNode => (
      <>
        <HandoutButton compact lesson={id} />
        <PageLink href={`${editorHref(id)}?step=${index + 1}`} className={`${buttonClass()} ml-1`}>
          <Pencil aria-hidden size={16} />
          <span className="max-sm:sr-only">{edit}</span>
        </PageLink>
      </>
    );
    return (
      <Player
        key={id}
        title={title}
        stops={[first, ...rest]}
        warnings={warning ? [warning] : []}
        actions={actions}
        end={{ href: "/lessons", label: t.finish }}
      />
    );
  }
  const ways = (
    <>
      {isOwner && query.error && toWireError(query.error).code === "bad_lesson" && (
        <Link href={editorHref(id)} className={buttonClass({ look: "primary" })}>
          {edit}
        </Link>
      )}
      <Link href="/lessons" className={buttonClass()}>
        {t.finish}
      </Link>
    </>
  );
  return (
    <Page title={t.lessons} actions={ways}>
      <Loaded query={query}>{() => null}</Loaded>
    </Page>
  );
}
