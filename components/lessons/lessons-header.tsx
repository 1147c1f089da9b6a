import { ChevronRight } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { PageHeader } from "@/components/shell/page-header";
import { useText } from "@/lib/client/locale";
import { lessonText } from "@/lib/client/translations/lessons";

/** The header row of a page under the list of lessons. Its children are its actions. */
export function LessonsHeader({ title, children }: { title: string; children?: ReactNode }): ReactNode {
  const t = useText(lessonText);
  return (
    <PageHeader>
      <nav aria-label={t.lessons} className="flex shrink-0 items-center gap-1 text-muted">
        <Link href="/lessons" className="rounded hover:text-ink">
          {t.lessons}
        </Link>
        <ChevronRight aria-hidden size={14} />
      </nav>
      <h1 className="mr-auto truncate font-medium">{title}</h1>
      {children}
    </PageHeader>
  );
}
