import { expect, test } from "vitest";
import { startTestApp } from "@/lib/testing/test-app";

test("tracing lines starts no download unless it is told to, and scoring sections fetches its model", async () => {
  const { fetch } = await startTestApp();
  const json = {
    messages: [
      { role: "system", content: "You are Bo." },
      { role: "user", content: "Hi" },
    ],
    sections: [{ id: "persona:intro", message: 0, start: 0, end: 11 }],
    reply: "I am Bo.",
  };
  const response = await fetch("/api/influence", { json: { ...json, lines: true } });
  expect(response.status).toBe(409);
  expect(await response.text()).toContain("model_not_downloaded");
  expect(await (await fetch("/api/embedded")).json()).toMatchObject({ activity: null, error: null });
  expect(await (await fetch("/api/influence", { json })).text()).not.toContain("model_not_downloaded");
});
