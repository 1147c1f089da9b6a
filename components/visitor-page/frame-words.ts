/** All that the page and the widget around it say to each other. None carries data, so any site may hear them. */
export const READY = "soulscope:ready";
export const ESCAPE = "soulscope:escape";
export const OPENED = "soulscope:opened";
