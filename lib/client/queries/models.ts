import {
  type UseMutationResult,
  type UseQueryResult,
  useMutation,
  useQuery,
  useQueryClient,
} from "@tanstack/react-query";
import type { ListedModel } from "@/lib/model/catalog";
import type {
  ConnectionDraft,
  ModelOffers,
  ModelOverview,
  SettingsChange,
  SettingsView,
  TestResult,
} from "@/lib/model/settings-form";
import { api, toWireError } from "../api";

export const MODEL = ["model"];
const SETTINGS = ["model-settings"];

export function useModel(): UseQueryResult<ModelOverview> {
  return useQuery({ queryKey: MODEL, queryFn: () => api<ModelOverview>("/api/model") });
}

/** They come with the error where the default model cannot be had. */
export function useModelOffers(): ModelOffers | undefined {
  const { data, error } = useModel();
  const details: Partial<ModelOffers> | undefined = error ? toWireError(error).details : undefined;
  return details?.choices ? { ...details, choices: details.choices } : data;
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
  return useSettingsMutation((provider) =>
    api(`/api/model/settings/${encodeURIComponent(provider)}`, { method: "DELETE" }),
  );
}

export function useListModels(): UseMutationResult<ListedModel[], Error, ConnectionDraft> {
  return useMutation({ mutationFn: (body) => api("/api/model/list", { body }) });
}

export function useTestConnection(): UseMutationResult<TestResult, Error, ConnectionDraft> {
  return useMutation({ mutationFn: (body) => api("/api/model/test", { body }) });
}
