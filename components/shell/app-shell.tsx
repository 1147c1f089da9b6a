"use client";

import { QueryClientProvider } from "@tanstack/react-query";
import { usePathname } from "next/navigation";
import { type ReactNode, Suspense, useEffect, useState } from "react";
import { SyncGate } from "@/components/sync/sync-gate";
import { useDoubleClickGuard } from "@/components/ui/use-double-click-guard";
import type { Actor } from "@/lib/actor";
import { ActorContext } from "@/lib/client/actor";
import type { Theme } from "@/lib/client/appearance";
import { adoptUnsent } from "@/lib/client/chat/unsent";
import { LocaleContext } from "@/lib/client/locale";
import { getQueryClient } from "@/lib/client/queries/client";
import { joinTabs } from "@/lib/client/tasks";
import { useLanguage } from "@/lib/client/use-language";
import type { Locale } from "@/lib/text/locale";
import { TeachersOnly } from "./dead-end";
import { Frame } from "./frame";
import { lazyPart } from "./lazy-part";
import { isOwnersPath } from "./pages";
import { StorageWarning } from "./storage-warning";
import { Toasts } from "./toasts";
import { Tooltips } from "./tooltips";

const StudentParts = lazyPart(async () => (await import("@/components/classroom/student-parts")).StudentParts);
const SignIn = lazyPart(async () => (await import("./sign-in")).SignIn);

interface AppShellProps {
  initialLocale: Locale;
  initialTheme: Theme;
  initiallyCollapsed: boolean;
  actor: Actor | null;
  children: ReactNode;
}

export function AppShell({
  initialLocale,
  initialTheme,
  initiallyCollapsed,
  actor,
  children,
}: AppShellProps): ReactNode {
  const [locale, changeLocale] = useLanguage(initialLocale);
  const [queryClient] = useState(getQueryClient);
  useDoubleClickGuard();
  const path = usePathname();
  useEffect(() => {
    joinTabs();
    adoptUnsent();
  }, []);
  const isStudent = actor?.role === "student";
  const page = isStudent && isOwnersPath(path) ? <TeachersOnly /> : children;
  return (
    <LocaleContext value={locale}>
      <ActorContext value={actor}>
        <QueryClientProvider client={queryClient}>
          <Frame
            bare={!actor || path === "/join"}
            initialTheme={initialTheme}
            initiallyCollapsed={initiallyCollapsed}
            onLocale={changeLocale}
          >
            <StorageWarning />
            {actor?.role === "owner" && <SyncGate />}
            <Suspense>{isStudent && <StudentParts />}</Suspense>
            {actor || path === "/join" ? (
              page
            ) : (
              <Suspense>
                <SignIn />
              </Suspense>
            )}
          </Frame>
          <Toasts />
          <Tooltips />
        </QueryClientProvider>
      </ActorContext>
    </LocaleContext>
  );
}
