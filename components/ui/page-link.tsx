import Link from "next/link";
import type { ComponentProps, ReactNode } from "react";
import { useGo } from "@/lib/client/navigation";

/** A link that leaves the app standing when the server cannot be reached. */
export function PageLink({ href, ...props }: Omit<ComponentProps<"a">, "href"> & { href: string }): ReactNode {
  const go = useGo();
  return (
    <Link
      {...props}
      href={href}
      prefetch={false}
      onNavigate={(event) => {
        event.preventDefault();
        go(href);
      }}
    />
  );
}
