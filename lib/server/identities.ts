import { identifyStudent } from "@/lib/classroom/students";
import type { Database } from "@/lib/db/schema";
import type { AccessOptions } from "@/lib/http/access";
import { findKey, KEY_PREFIX } from "@/lib/publish/keys";

/** Those whom the database knows. */
export function identitiesIn(db: Database): Pick<AccessOptions, "findStudent" | "findKey"> {
  return {
    findStudent: (token) => identifyStudent(db, token),
    async findKey(secret) {
      if (!secret.startsWith(KEY_PREFIX)) return undefined;
      const key = await findKey(db, secret);
      return key ? { role: "key", id: key.id } : null;
    },
  };
}
