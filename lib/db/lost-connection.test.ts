import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { sql } from "kysely";
import { expect, onTestFinished, test } from "vitest";
import { openPostgres } from "./postgres";

const AUTHENTICATED = "R\0\0\0\x08\0\0\0\0";
const QUERY = "Q".charCodeAt(0);
const READY = "Z\0\0\0\x05I";

// Vitest fails on the uncaught error that would end a real server.
test.each(["SET", "select"])("a PostgreSQL that goes away during a %s fails that query alone", async (fatal) => {
  const server = createServer((socket) =>
    socket.on("data", (data) => {
      if (data[0] === 0) socket.write(AUTHENTICATED + READY);
      else if (!data.includes(fatal) && data[0] === QUERY) socket.write(READY);
      else socket.destroy();
    }),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  const storage = await openPostgres(
    `postgres://u@127.0.0.1:${(server.address() as AddressInfo).port}/d?sslmode=disable`,
  );
  onTestFinished(async () => {
    await storage.close();
    server.close();
  });
  const outage = { code: "database_down", message: expect.not.stringContaining("127.0.0.1") };
  await expect(sql`select 1`.execute(storage.db)).rejects.toMatchObject(outage);
  server.close();
  await expect(sql`select 1`.execute(storage.db)).rejects.toMatchObject(outage);
});
