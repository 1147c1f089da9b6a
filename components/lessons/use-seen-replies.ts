import { useQuery } from "@tanstack/react-query";
import { useMemo } from "react";
import type { SeenReply } from "@/lib/classroom/seen";
import { api } from "@/lib/client/api";
import { useLocale } from "@/lib/client/locale";
import type { Trial } from "@/lib/lab/run-types";
import { seenRepliesOf } from "./seen-replies";
import type { ExperimentState } from "./use-experiment";

/** The result on show, once it is whole. */
export function useSeenReplies(state: ExperimentState, isInView: boolean): SeenReply[] | undefined {
  const { sent, cells, run, recording, isReplaying, isComplete } = state;
  const locale = useLocale();
  const isSeen = isInView && isComplete;
  const live = useQuery({
    queryKey: ["runs", run?.id, "replies"],
    queryFn: () => api<Trial[]>(`/api/runs/${run?.id}/replies`),
    enabled: isSeen && run !== undefined && !isReplaying,
  });
  const trials = isReplaying ? recording?.trials : live.data;
  return useMemo(
    () =>
      isSeen && sent && (!run || trials) ? seenRepliesOf({ experiment: sent, cells, run, trials }, locale) : undefined,
    [isSeen, sent, cells, run, trials, locale],
  );
}
