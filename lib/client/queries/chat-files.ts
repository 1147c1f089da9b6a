import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import type { ChatFile } from "@/lib/agent/chat-folder";
import { api } from "../api";
import { getQueryClient } from "./client";

const folderPath = (chat: string): string => `/api/chat-folder?${new URLSearchParams({ chat })}`;

export function filePath(chat: string, path: string): string {
  return `/api/chat-file?${new URLSearchParams({ chat, path })}`;
}

/** While `paused` it is not fetched, and it is fetched again afterwards. */
export function useChatFiles(chat: string, paused = false): UseQueryResult<ChatFile[]> {
  return useQuery({
    queryKey: ["chat-files", chat],
    queryFn: ({ signal }) => api(folderPath(chat), { signal }),
    enabled: !paused,
    staleTime: 0,
  });
}

async function adopt(chat: string, files: ChatFile[]): Promise<void> {
  await getQueryClient().cancelQueries({ queryKey: ["chat-files", chat] });
  getQueryClient().setQueryData(["chat-files", chat], files);
}

export async function addFile(chat: string, file: File, replace: boolean): Promise<void> {
  await adopt(chat, await api(`${filePath(chat, file.name)}&replace=${replace}`, { method: "PUT", body: file }));
}

export async function deleteFile(chat: string, path: string): Promise<void> {
  await adopt(chat, await api(filePath(chat, path), { method: "DELETE" }));
}

export async function eraseFolder(chat: string): Promise<void> {
  await api(folderPath(chat), { method: "DELETE" });
}
