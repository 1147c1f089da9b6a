import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { brotliCompress } from "node:zlib";
import { listFiles } from "./files.mjs";

/**
 * Writes a Brotli copy beside each script and stylesheet. At its best quality, Brotli is too slow to run per request.
 * @param {string} folder
 */
export async function compressAssets(folder) {
  const paths = listFiles(folder).flatMap((file) => (/\.(js|css)$/.test(file) ? join(folder, file) : []));
  await Promise.all(
    paths.map(async (path) => writeFile(`${path}.br`, await promisify(brotliCompress)(await readFile(path)))),
  );
}
