import "fake-indexeddb/auto";
import { expect, test, vi } from "vitest";
import { api } from "../api";
import { repository } from "../chat/repository";
import { getQueryClient } from "../queries/client";
import { sync, useSync } from "./run";

vi.mock("../api", async (original) => ({ ...(await original()), api: vi.fn() }));
vi.mock("../storage/health", () => ({ storageOwner: () => "owner", noteStorageRefusal() {} }));
vi.mock("../tabs", () => ({ hearTabs() {}, tellTabs() {}, tabKey: (name) => name }));
vi.mock("../chat/store", async (original) => ({ ...(await original()), loadChats: async () => {} }));

test("a tab that last heard of an open server sends nothing once that asks for a token", async () => {
  vi.stubGlobal("window", {});
  const status = { copy: "c", seq: 0, chats: 0, automatic: true, hasToken: false };
  getQueryClient().setQueryData(["sync"], status, { updatedAt: Date.now() - 60_000 });
  vi.mocked(api).mockResolvedValue({ ...status, automatic: false, hasToken: true });
  await repository.save({ id: "a", title: "t", personaId: null, headId: "m", createdAt: 1, updatedAt: 1 }, []);
  sync();
  await vi.waitFor(() => expect(useSync.getState().owed).toBe(1));
  expect(vi.mocked(api).mock.calls).toEqual([["/api/sync"]]);
});
