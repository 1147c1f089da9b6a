import { createReadStream } from "node:fs";
import { readFile } from "node:fs/promises";
import path from "node:path";
import { Readable } from "node:stream";
import { z } from "zod";
import { ChatFolder, MAX_FILES } from "@/lib/agent/chat-folder";
import type { FolderCopy } from "@/lib/chat/write-archive";
import { AppError, toAppError } from "@/lib/errors";
import { readBytes, readJson, validate } from "@/lib/http/body";
import { decodeText } from "@/lib/text/decode";
import { MAX_FILE_BYTES } from "@/lib/workspace/files";
import type { Route, RouteContext } from "../route";

const required = ({ url }: RouteContext, name: string): string =>
  validate(z.object({ [name]: z.string().min(1) }), Object.fromEntries(url.searchParams))[name] ?? "";
const folderOf = (context: RouteContext): ChatFolder =>
  new ChatFolder(context.app.dataDir, context.actor.id, required(context, "chat"));

/** A full folder, in base64. */
const FOLDER_BODY_BYTES = 32 * 1024 * 1024;
const foldersSchema = z.object({ chats: z.array(z.string().min(1).max(200)).max(100) });
const filesSchema = z.object({ files: z.array(z.object({ path: z.string(), base64: z.base64() })).max(MAX_FILES) });

/** A command can write more than a folder takes back. */
async function copyOf(folder: ChatFolder): Promise<FolderCopy> {
  const listed = folder.list();
  const fitting = listed.filter(({ bytes }) => bytes <= MAX_FILE_BYTES).slice(0, MAX_FILES);
  const read = async (path: string) => ({ path, base64: await readFile(folder.existing(path), "base64") });
  const results = await Promise.allSettled(fitting.map(({ path }) => read(path)));
  const files = results.flatMap((result) => (result.status === "fulfilled" ? result.value : []));
  return { files, leftOut: listed.length - files.length };
}

export const chatFileRoutes: Route[] = [
  {
    // For an export: one entry for each of the chats, in order.
    method: "POST",
    path: "/api/chat-folders",
    access: "owner",
    async handle({ app, actor, request }) {
      const copies: FolderCopy[] = [];
      for (const id of (await readJson(request, foldersSchema)).chats)
        copies.push(await copyOf(new ChatFolder(app.dataDir, actor.id, id)));
      return copies;
    },
  },
  {
    // For an import: it adds what is missing, and gives the reason for each file that it could not.
    method: "PUT",
    path: "/api/chat-folder",
    access: "owner",
    async handle(context) {
      const folder = folderOf(context);
      const { files } = await readJson(context.request, filesSchema, FOLDER_BODY_BYTES);
      return files.flatMap(({ path, base64 }) => {
        try {
          if (!folder.exists(path)) folder.write(path, Buffer.from(base64, "base64"));
          return [];
        } catch (error) {
          return toAppError(error).toWire(context.locale).message;
        }
      });
    },
  },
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
