import { expect, test, vi } from "vitest";
import { ApiError } from "../api";
import { changeBoard } from "./classes";
import { closeVote } from "./lead-step";

vi.mock("./classes", () => ({ changeBoard: vi.fn() }));

test("a vote is closed once the server is back, and not tried again where the class is gone", async () => {
  vi.useFakeTimers();
  const fault = (code) => new ApiError({ code, message: "" });
  vi.mocked(changeBoard)
    .mockRejectedValueOnce(fault("offline"))
    .mockResolvedValueOnce()
    .mockRejectedValue(fault("not_found"));
  const at = { lesson: "l", step: 0 };
  await Promise.all([closeVote("a", at), vi.runAllTimersAsync()]);
  await closeVote("gone", at);
  expect(vi.mocked(changeBoard).mock.calls.map(([id]) => id)).toEqual(["a", "a", "gone"]);
});
