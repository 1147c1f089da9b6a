import { Menu } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "@/components/ui/button";
import { useText } from "@/lib/client/locale";
import { shellText } from "@/lib/client/translations/shell";
import { useShell } from "./shell-context";

/** A phone's way to the sidebar. A page that draws its own header row begins it with this. */
export function SidebarButton(): ReactNode {
  const { show } = useShell();
  return (
    <IconButton
      icon={Menu}
      label={useText(shellText).openSidebar}
      className="in-data-presenting:hidden md:hidden"
      onClick={() => show("sidebar")}
    />
  );
}

/** A page's one header row. With nothing but a title, which the page's heading also says, only a phone needs it. */
export function PageHeader({ title, children }: { title?: string; children?: ReactNode }): ReactNode {
  return (
    <header
      className={`flex in-data-presenting:hidden h-12 shrink-0 items-center gap-1 border-b pr-3 pl-1.5 md:px-5 ${children ? "" : "md:hidden"}`}
    >
      <SidebarButton />
      {children || (
        <span
          aria-hidden
          data-title={title}
          className="truncate font-semibold text-[15px] before:content-[attr(data-title)]"
        />
      )}
    </header>
  );
}
