import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

export default defineConfig({
  resolve: { alias: { "@": fileURLToPath(new URL(".", import.meta.url)) } },
  test: {
    include: ["{lib,components,scripts}/**/*.test.{ts,tsx}"],
    exclude: process.env.SOULSCOPE_TEST_POSTGRES ? [] : ["lib/db/postgres.test.ts"],
    testTimeout: 30_000,
    hookTimeout: 60_000,
  },
});
