import {
  BookOpen,
  Columns2,
  Drama,
  FlaskConical,
  GraduationCap,
  ListOrdered,
  Settings,
  SquarePen,
  Swords,
  Users,
} from "lucide-react";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { PageLink } from "@/components/ui/page-link";
import { loadChats, newChat } from "@/lib/client/chat/store";
import { useText } from "@/lib/client/locale";
import { useGo } from "@/lib/client/navigation";
import { shellText } from "@/lib/client/translations/shell";
import { TEACH_PAGES } from "./pages";
import { useShell } from "./shell-context";

export const PAGE_ICONS = {
  compare: Columns2,
  lab: FlaskConical,
  teach: GraduationCap,
  lessons: BookOpen,
  class: Users,
  siege: Swords,
  workbench: ListOrdered,
  personas: Drama,
  settings: Settings,
};

const ROW =
  "group flex h-8 pointer-coarse:h-10 w-full min-w-0 items-center gap-2.5 rounded-lg px-2.5 font-medium -outline-offset-2 hover:bg-hover aria-[current]:bg-hover";

/** In the collapsed sidebar, a `narrow` row is its icon, with the name in a tooltip. */
export function SidebarLink({ page, narrow }: { page: keyof typeof PAGE_ICONS; narrow?: boolean }): ReactNode {
  const name = useText(shellText)[page];
  const { show } = useShell();
  const section = `/${usePathname().split("/")[1]}`;
  const paths: string[] = page === "teach" ? TEACH_PAGES.map(({ href }) => href) : [`/${page}`];
  const Icon = PAGE_ICONS[page];
  return (
    <PageLink
      href={paths[0] ?? "/"}
      aria-current={paths.includes(section) ? "page" : undefined}
      data-tip={narrow ? name : undefined}
      className={ROW}
      onClick={() => show()}
    >
      <Icon aria-hidden size={16} className="shrink-0 text-muted group-aria-[current]:text-ink" />
      <span className={narrow ? "sr-only" : "truncate"}>{name}</span>
    </PageLink>
  );
}

export function NewChatButton({ narrow }: { narrow?: boolean }): ReactNode {
  const name = useText(shellText).newChat;
  const { show } = useShell();
  const go = useGo();
  const start = async (): Promise<void> => {
    show();
    await loadChats();
    newChat();
    go("/");
  };
  return (
    <button type="button" data-tip={narrow ? name : undefined} className={ROW} onClick={start}>
      <SquarePen aria-hidden size={16} className="shrink-0 text-accent" />
      <span className={narrow ? "sr-only" : "truncate"}>{name}</span>
    </button>
  );
}
