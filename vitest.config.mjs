import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const REAL = "lib/testing/real-servers/tests/*.test.ts";
const isReal = Boolean(process.env.SOULSCOPE_TEST_REAL);
/** Their modules hold a tab's state, and their tests replace modules and globals. */
const ISOLATED = "{lib/client,components,scripts}/**/*.test.{ts,tsx}";

export default defineConfig({
  resolve: { alias: { "@": fileURLToPath(new URL(".", import.meta.url)) } },
  test: {
    // The default leaves a core idle, which on two is half of them. Real servers need the cores themselves.
    maxWorkers: isReal ? 1 : availableParallelism(),
    testTimeout: isReal ? 180_000 : 30_000,
    hookTimeout: isReal ? 180_000 : 60_000,
    projects: isReal
      ? [{ extends: true, test: { name: "real", include: [REAL] } }]
      : [
          { extends: true, test: { name: "client", include: [ISOLATED] } },
          {
            extends: true,
            test: {
              name: "server",
              include: ["lib/**/*.test.{ts,tsx}"],
              exclude: [ISOLATED, REAL, process.env.SOULSCOPE_TEST_POSTGRES ? [] : "lib/db/postgres.test.ts"].flat(),
              // Loading the app takes seconds, so a worker does it once for all its files.
              isolate: false,
              setupFiles: ["lib/testing/between-files.ts"],
            },
          },
        ],
  },
});
