import { execFile, spawnSync } from "node:child_process";
import { promisify } from "node:util";
import { transformSync } from "esbuild";
import { afterEach, beforeEach, expect, test } from "vitest";
import type { RequestBody } from "@/lib/model/protocols/body";
import { type ScriptedProvider, startScriptedProvider } from "@/lib/testing/scripted-provider";
import { snippet } from "./snippets";

const run = promisify(execFile);
const has = (program: string) => spawnSync(program, ["--version"]).status === 0;

const AWKWARD = `it's "quoted" $HOME $(echo no) \`echo no\` \${x} \\n \\\nJSON\n""" true,\n null\u2028 false\u2028\t你好 🙂 !! \u0000`;
const body: RequestBody = {
  model: "m",
  messages: [
    { role: "system", content: AWKWARD },
    { role: "user", content: "is it true" },
  ],
  tools: [{ type: "function", function: { name: "f", description: "", parameters: { enum: [null, false, 1e-7] } } }],
  stream: true,
  stream_options: { include_usage: true },
};

let provider: ScriptedProvider;
beforeEach(async () => {
  provider = await startScriptedProvider();
});
afterEach(() => provider.close());

const environment = () => ({ ...process.env, API_KEY: "secret", OPENAI_BASE_URL: provider.baseUrl, no_proxy: "*" });
const targets = () => [
  { provider: "custom", baseUrl: provider.baseUrl },
  { provider: "embedded", baseUrl: null },
];

function expectBothArrived() {
  expect(provider.requests.map((request) => request.body)).toEqual([body, body]);
  expect(provider.requests.map(({ headers }) => headers.authorization)).toEqual(["Bearer secret", "Bearer secret"]);
}

test.runIf(process.platform !== "win32" && has("curl"))("the curl command posts the same body", async () => {
  for (const target of targets()) await run("sh", ["-c", snippet("curl", body, target)], { env: environment() });
  expectBothArrived();
});

test("the TypeScript program posts the same body, and prints the reply", async () => {
  for (const target of targets()) {
    const { code } = transformSync(snippet("TypeScript", body, target), { loader: "ts" });
    const { stdout } = await run(process.execPath, ["--input-type=module", "-e", code], { env: environment() });
    expect(stdout).toBe("OK");
  }
  expectBothArrived();
});

test("a body for the Responses API is posted there", async () => {
  const asked = {
    model: "m",
    input: [{ type: "message", role: "user", content: AWKWARD }],
    store: false,
    stream: true,
  };
  const { code } = transformSync(snippet("TypeScript", asked, targets()[0]), { loader: "ts" });
  const { stdout } = await run(process.execPath, ["--input-type=module", "-e", code], { env: environment() });
  expect([stdout, provider.requests[0]?.path, provider.requests[0]?.body]).toEqual(["OK", "/v1/responses", asked]);
  expect(snippet("curl", asked, targets()[0])).toContain("/v1/responses'");
  expect(snippet("Python", asked, targets()[0])).toContain("client.responses.create(");
});

test.runIf(has("python3"))("the Python program parses, and holds the same body", () => {
  const readBody = `import ast, json, sys
tree = ast.parse(sys.stdin.buffer.read())
print(json.dumps(ast.literal_eval([n.value for n in tree.body if isinstance(n, ast.Assign) and n.targets[0].id == "body"][0])))`;
  for (const target of targets()) {
    const { stdout } = spawnSync("python3", ["-c", readBody], { input: snippet("Python", body, target) });
    expect(JSON.parse(stdout.toString())).toEqual(body);
  }
});

test("a hosted provider's key is read from its usual variable", () => {
  expect(snippet("curl", body, { provider: "deepseek", baseUrl: "https://example.com" })).toContain(
    "$DEEPSEEK_API_KEY",
  );
});
