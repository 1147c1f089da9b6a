import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { startLlamaServer } from "../llama-server";
import type { RealServer } from "../server";
import { CONTEXT, journeys, modelFor, question, startSite } from "./journeys";
import { LLAMA_TOOL_TEMPLATE } from "./templates";

const gguf = await modelFor("llama-server");

describe.skipIf(!gguf)("llama-server", () => {
  let server: RealServer;
  beforeAll(async () => {
    // Each of the two slots gets half, and that half is what a request may fill.
    const slots = ["--ctx-size", String(2 * CONTEXT), "--parallel", "2"];
    server = await startLlamaServer(gguf ?? "", [...slots, "--jinja", "--chat-template", LLAMA_TOOL_TEMPLATE]);
  });
  afterAll(() => server?.stop());

  journeys({ baseUrl: () => server.baseUrl });

  test("its own refusal of a long request is an overflow", async () => {
    const { turn } = await startSite(server.baseUrl);
    const { end } = await turn({ exact: true, messages: question("word ".repeat(2 * CONTEXT)) });
    expect(end).toMatchObject({ code: "context_overflow", message: expect.stringContaining(`${CONTEXT} tokens`) });
  });
});
