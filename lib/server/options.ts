/** Everything that the command line and the environment decide. Paths are absolute. */
export interface AppOptions {
  /** Where Soulscope itself lies: `dist/` and `.next/` are below it. */
  packageRoot: string;
  workspaceDir: string;
  /** The pristine copy of the shipped workspace. */
  shippedDir: string;
  dataDir: string;
  /** The addresses at which other devices can reach the site. */
  roomOrigins?(): string[];
  publicUrl?: URL;
  /** The process's environment over `.env`. Nothing below the command line reads `process.env` for settings. */
  env: Record<string, string | undefined>;
}
