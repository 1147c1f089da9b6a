import "fake-indexeddb/auto";
import { stamped } from "@/lib/chat/stamps";
import { merge, newestLeaf, touch } from "@/lib/chat/tree";
import { ApiError } from "@/lib/client/api";
import { messagesIn, saveIn } from "@/lib/client/chat/repository";
import { openDatabase } from "@/lib/client/storage/database";
import { eraseIn } from "@/lib/client/sync/erase";
import { pull } from "@/lib/client/sync/pull";
import { push } from "@/lib/client/sync/push";
import { newId } from "@/lib/text/ids";

export class Dropped extends Error {}

/** A browser without its page: the real stores and the real sync, against the server that `call` reaches. */
export async function openDevice(call, { clock = () => Date.now(), name = newId() } = {}) {
  const db = await openDatabase(name);
  const posted = [];
  const threadOf = async (id) => merge({}, await messagesIn(db, id));

  async function change(id, fields, messages = []) {
    const [before, thread] = [await db.get("chats", id), await threadOf(id)];
    const blank = { id, title: id, personaId: null, createdAt: clock(), updatedAt: clock() };
    const chat = stamped(before, { ...(before ?? blank), ...fields }, clock());
    await saveIn(
      db,
      chat,
      messages.map((message) => touch(thread, message, clock())),
    );
  }

  return {
    db,
    posted,
    change,
    threadOf,
    erase: (id) => eraseIn(db, [id]),
    async say(chatId, content, more = {}) {
      const parentId = newestLeaf(await threadOf(chatId), (await db.get("chats", chatId))?.headId ?? null);
      const message = { id: content, chatId, parentId, createdAt: clock(), role: "user", content, ...more };
      await change(chatId, { headId: message.id, updatedAt: clock() }, [message]);
    },
    /** `during` runs before and after each request, and throws `Dropped` to lose the request or its answer. */
    async sync(during = async () => {}) {
      async function post(path, json) {
        await during();
        posted.push(json);
        const response = await call(path, { json });
        if (!response.ok) throw new ApiError((await response.json()).error);
        const answer = await response.json();
        await during();
        return answer;
      }
      const link = { db, post, isBusy: () => false, onArrivals() {} };
      try {
        return await push(link, await pull(link, await (await call("/api/sync")).json()));
      } catch (error) {
        if (!(error instanceof Dropped)) throw error;
      }
    },
    async everything() {
      const chats = await db.getAll("chats");
      return Promise.all(chats.map(async (chat) => ({ stamps: {}, ...chat, messages: await messagesIn(db, chat.id) })));
    },
  };
}
