import {
  type QueryClient,
  type UseMutationResult,
  type UseQueryResult,
  useMutation,
  useQuery,
  useQueryClient,
} from "@tanstack/react-query";
import type { ListedModel } from "@/lib/model/catalog";
import type { EmbeddedState } from "@/lib/model/embedded/types";
import type {
  ConnectionDraft,
  ModelOverview,
  SettingsChange,
  SettingsView,
  TestResult,
} from "@/lib/model/settings-form";
import { api } from "../api";

const MODEL = ["model"];
const EMBEDDED = ["embedded"];
const SETTINGS = ["model-settings"];
const PROGRESS_POLL_MS = 500;

export function useModel(): UseQueryResult<ModelOverview> {
  return useQuery({ queryKey: MODEL, queryFn: () => api<ModelOverview>("/api/model") });
}

const outline = ({ current, models, activity }: EmbeddedState): string =>
  JSON.stringify([current.id, models.map(({ ready }) => ready), activity === null]);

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
  action: "use" | "cancel" | "remove";
  id?: string;
}

export function useEmbeddedCommand(): UseMutationResult<EmbeddedState, Error, EmbeddedCommand> {
  const client = useQueryClient();
  return useMutation({
    mutationFn: ({ action, id }) => api<EmbeddedState>(`/api/embedded/${action}`, { body: { id } }),
    async onSuccess(state) {
      await client.cancelQueries({ queryKey: EMBEDDED });
      client.setQueryData(EMBEDDED, noteChange(client, state));
    },
  });
}

export function useModelSettings(): UseQueryResult<SettingsView> {
  return useQuery({ queryKey: SETTINGS, queryFn: () => api<SettingsView>("/api/model/settings") });
}

function useSettingsMutation<Input>(send: (input: Input) => Promise<SettingsView>) {
  const client = useQueryClient();
  return useMutation({
    mutationFn: send,
    onSuccess(view) {
      client.setQueryData(SETTINGS, view);
      void client.invalidateQueries({ queryKey: MODEL });
    },
  });
}

export function useChangeSettings(): UseMutationResult<SettingsView, Error, SettingsChange> {
  return useSettingsMutation((body) => api("/api/model/settings", { method: "PUT", body }));
}

export function useForgetProvider(): UseMutationResult<SettingsView, Error, string> {
  return useSettingsMutation((provider) => api(`/api/model/settings/${provider}`, { method: "DELETE" }));
}

export function useListModels(): UseMutationResult<ListedModel[], Error, ConnectionDraft> {
  return useMutation({ mutationFn: (body) => api("/api/model/list", { body }) });
}

export function useTestConnection(): UseMutationResult<TestResult, Error, ConnectionDraft> {
  return useMutation({ mutationFn: (body) => api("/api/model/test", { body }) });
}
