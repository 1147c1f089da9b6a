import { fileURLToPath } from "node:url";

/** @type {import("next").NextConfig} */
export default {
  agentRules: false,
  devIndicators: false,
  poweredByHeader: false,
  allowedDevOrigins: ["127.0.0.1"],
  images: { unoptimized: true },
  // `npm test` checks the types, so a first start need not wait for that.
  typescript: { ignoreBuildErrors: true },
  turbopack: { root: fileURLToPath(new URL(".", import.meta.url)) },
  experimental: { serverSourceMaps: false, turbopackSourceMaps: process.env.NODE_ENV === "development" },
};
