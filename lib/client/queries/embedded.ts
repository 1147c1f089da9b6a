import {
  type QueryClient,
  type UseMutationResult,
  type UseQueryResult,
  useMutation,
  useQuery,
  useQueryClient,
} from "@tanstack/react-query";
import type { EmbeddedState } from "@/lib/model/embedded/types";
import { api } from "../api";
import { MODEL } from "./models";

const EMBEDDED = ["embedded"];
const PROGRESS_POLL_MS = 500;

const outline = ({ current, models, activity, meanwhile }: EmbeddedState): string =>
  JSON.stringify([current.id, models.map(({ ready }) => ready), activity === null, meanwhile]);

/** A finished download or a fallback changes the model's name, its context size and the picker's choices. */
function noteChange(client: QueryClient, state: EmbeddedState): EmbeddedState {
  const before = client.getQueryData<EmbeddedState>(EMBEDDED);
  if (before && outline(before) !== outline(state)) void client.invalidateQueries({ queryKey: MODEL });
  return state;
}

export function useEmbedded(): UseQueryResult<EmbeddedState> {
  const client = useQueryClient();
  return useQuery({
    queryKey: EMBEDDED,
    queryFn: async () => noteChange(client, await api<EmbeddedState>("/api/embedded")),
    refetchInterval: (query) => (query.state.data?.activity ? PROGRESS_POLL_MS : false),
  });
}

export interface EmbeddedCommand {
  action: "use" | "cancel" | "remove" | "answer-now" | "mirror";
  id?: string;
  address?: string;
}

export function useEmbeddedCommand(): UseMutationResult<EmbeddedState, Error, EmbeddedCommand> {
  const client = useQueryClient();
  return useMutation({
    mutationFn: ({ action, ...body }) => api<EmbeddedState>(`/api/embedded/${action}`, { body }),
    async onSuccess(state) {
      await client.cancelQueries({ queryKey: EMBEDDED });
      client.setQueryData(EMBEDDED, noteChange(client, state));
    },
  });
}

export function useClearPromptCache(): UseMutationResult<unknown, Error, void> {
  const client = useQueryClient();
  return useMutation({
    mutationFn: () => api("/api/prompt-cache", { method: "DELETE" }),
    onSuccess: () => client.invalidateQueries({ queryKey: EMBEDDED }),
  });
}
