import { createReadStream } from "node:fs";
import path from "node:path";
import { Readable } from "node:stream";
import { z } from "zod";
import { ChatFolder } from "@/lib/agent/chat-folder";
import { AppError } from "@/lib/errors";
import { readBytes, validate } from "@/lib/http/body";
import { decodeText } from "@/lib/text/decode";
import { MAX_FILE_BYTES } from "@/lib/workspace/files";
import type { Route, RouteContext } from "../route";

const required = ({ url }: RouteContext, name: string): string =>
  validate(z.object({ [name]: z.string().min(1) }), Object.fromEntries(url.searchParams))[name] ?? "";
const folderOf = (context: RouteContext): ChatFolder =>
  new ChatFolder(context.app.dataDir, context.actor.id, required(context, "chat"));

export const chatFileRoutes: Route[] = [
  { method: "GET", path: "/api/chat-folder", access: "owner", handle: (context) => folderOf(context).list() },
  {
    method: "DELETE",
    path: "/api/chat-folder",
    access: "owner",
    async handle(context) {
      await folderOf(context).erase();
      return [];
    },
  },
  {
    // Always an attachment: a page that a model wrote must never run on this origin.
    method: "GET",
    path: "/api/chat-file",
    access: "owner",
    handle(context) {
      const file = folderOf(context).existing(required(context, "path"));
      const name = encodeURIComponent(path.basename(file)).replace(/['()]/g, (c) => `%${c.charCodeAt(0).toString(16)}`);
      return new Response(Readable.toWeb(createReadStream(file)) as ReadableStream, {
        headers: {
          "content-type": "application/octet-stream",
          "content-disposition": `attachment; filename*=UTF-8''${name}`,
          "x-content-type-options": "nosniff",
          "cache-control": "no-store",
        },
      });
    },
  },
  {
    method: "PUT",
    path: "/api/chat-file",
    access: "owner",
    async handle(context) {
      const folder = folderOf(context);
      const file = required(context, "path");
      // UTF-16 takes up to twice the room that it will take once stored.
      const text = decodeText(await readBytes(context.request, 2 * MAX_FILE_BYTES));
      if (text === null) {
        throw new AppError("not_text", 422, [
          `"${file}" is not text. Save it as plain text, Markdown or CSV first.`,
          `“${file}”不是文本。请先另存为纯文本、Markdown 或 CSV。`,
        ]);
      }
      if (folder.exists(file) && context.url.searchParams.get("replace") !== "true") {
        throw new AppError("name_taken", 409, [
          `This chat already has "${file}". Replace it, or rename yours.`,
          `这个对话里已有“${file}”。请替换它，或给新文件改名。`,
        ]);
      }
      folder.write(file, text);
      return folder.list();
    },
  },
  {
    method: "DELETE",
    path: "/api/chat-file",
    access: "owner",
    handle(context) {
      const folder = folderOf(context);
      folder.remove(required(context, "path"));
      return folder.list();
    },
  },
];
