// Stands in for the model's process where a test is about files, not replies. It ends itself on any HTTP request.
import { readFileSync } from "node:fs";
import { createServer } from "node:http";

process.on("disconnect", () => process.exit());
process.on("message", (message) => {
  if (message.type === "check") process.send({ type: "checked" });
  if (message.type !== "load") return;
  if (readFileSync(message.file).includes("too big"))
    return process.send({ type: "failed", kind: "memory", reason: "" });
  const server = createServer(() => process.exit(1)).listen(0, "127.0.0.1", () => {
    process.send({ type: "ready", port: server.address().port, contextTokens: 4096, defaultSystem: null });
  });
});
