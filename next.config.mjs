import { fileURLToPath } from "node:url";

/** @param {string} path */
const fromRoot = (path) => fileURLToPath(new URL(path, import.meta.url));

/** @type {import("next").NextConfig["turbopack"]} */
const withoutPhrases = {
  rules: {
    "**/lib/client/translations/*.ts": { condition: "browser", loaders: [fromRoot("scripts/lib/split-phrases.mjs")] },
  },
};

/** @type {import("next").NextConfig} */
export default {
  agentRules: false,
  devIndicators: false,
  poweredByHeader: false,
  allowedDevOrigins: ["127.0.0.1"],
  images: { unoptimized: true },
  // These are named by their content.
  headers: async () => [
    {
      source: "/diagrams/parts/:name",
      headers: [{ key: "cache-control", value: "public, max-age=31536000, immutable" }],
    },
  ],
  // `npm test` checks the types, so a first start need not wait for that.
  typescript: { ignoreBuildErrors: true },
  // `npm run build` sets the variable, once it has made the packs of phrases for each language.
  turbopack: { root: fromRoot("."), ...(process.env.NEXT_PUBLIC_PHRASES && withoutPhrases) },
  experimental: {
    // Whole chunks minify and compress better than single modules, and the first page has a budget.
    turbopackMinifyBeforeChunking: false,
    turbopackChunking: { priorityRoutes: [/^\/$/], priorityBoost: 4 },
    serverSourceMaps: false,
    turbopackSourceMaps: process.env.NODE_ENV === "development",
  },
};
