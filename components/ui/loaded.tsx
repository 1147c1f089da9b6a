import type { UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useText } from "@/lib/client/locale";
import { commonText } from "@/lib/client/translations/common";
import { Button } from "./button";
import { Notice } from "./notice";

export function Loading(): ReactNode {
  return (
    <p role="status" className="p-4 text-center text-muted">
      {useText(commonText).loading}
    </p>
  );
}

/** Draws a query's loading and error states, so that its children deal with the data alone. */
export function Loaded<T>({ query, children }: { query: UseQueryResult<T>; children(data: T): ReactNode }): ReactNode {
  const t = useText(commonText);
  if (query.data !== undefined) return children(query.data);
  if (!query.error) return <Loading />;
  const retry = (
    <Button small onClick={() => query.refetch()}>
      {t.retry}
    </Button>
  );
  return (
    <Notice tone="error" actions={retry}>
      {query.error.message}
    </Notice>
  );
}
