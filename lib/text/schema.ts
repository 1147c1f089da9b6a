import { z } from "zod";

// For schemas that a page may load: zod would compile them with `new Function`, which the CSP forbids.
if (typeof window !== "undefined") z.config({ jitless: true });

export { z };
