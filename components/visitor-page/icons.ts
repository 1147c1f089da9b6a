export const SEND = "M12 19V5M5 12l7-7 7 7";
export const STOP = "M5 5h14v14H5z";
export const PLUS = "M12 5v14M5 12h14";
export const CLOSE = "M6 6l12 12M18 6L6 18";
export const CHAT = "M6 4h12a3 3 0 0 1 3 3v7a3 3 0 0 1-3 3h-7l-5 4v-4a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3z";
export const THUMB_UP = "M7 11v10H3V11zM7 11l4-8c2 0 3 1.5 2.5 3.5L13 9h6a2 2 0 0 1 2 2.5l-2 8a2 2 0 0 1-2 1.5H7";
export const THUMB_DOWN = "M7 13V3H3v10zM7 13l4 8c2 0 3-1.5 2.5-3.5L13 15h6a2 2 0 0 0 2-2.5l-2-8A2 2 0 0 0 17 3H7";
