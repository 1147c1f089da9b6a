/** They reach other people, so a persona has them only by naming them. */
export const SENDING_TOOLS = ["send_message", "send_email"] as const;
