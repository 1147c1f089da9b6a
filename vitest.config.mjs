import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const REAL = "lib/testing/real-servers/tests/*.test.ts";
const isReal = Boolean(process.env.SOULSCOPE_TEST_REAL);

export default defineConfig({
  resolve: { alias: { "@": fileURLToPath(new URL(".", import.meta.url)) } },
  test: {
    include: [isReal ? REAL : "{lib,components,scripts}/**/*.test.{ts,tsx}"],
    exclude: [process.env.SOULSCOPE_TEST_POSTGRES ? [] : "lib/db/postgres.test.ts", isReal ? [] : REAL].flat(),
    // The default leaves a core idle, which on two is half of them. Real servers need the cores themselves.
    maxWorkers: isReal ? 1 : availableParallelism(),
    testTimeout: isReal ? 180_000 : 30_000,
    hookTimeout: isReal ? 180_000 : 60_000,
  },
});
