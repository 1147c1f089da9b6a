// Apart from the schemas, so that the page can have them without loading zod.

export const MAX_CONNECTIONS = 1000;
export const MAX_OWN_MODELS = 200;
export const MAX_CONNECTION_NAME = 60;
export const MAX_MODEL_NAME = 300;
export const CONTEXT_RANGE = { min: 256, max: 100_000_000 };
