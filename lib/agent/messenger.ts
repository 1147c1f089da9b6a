/** A chat on a channel that the owner has let in. */
export interface Recipient {
  /** Stable, and unique across channels. */
  id: string;
  channel: string;
  name: string;
}

/** The way from the `send_message` tool to the channels, which lie above the turn. */
export interface Messenger {
  recipients(): Promise<Recipient[]>;
  /** Throws, with a message that the model may read, unless the channel has taken all of the text. */
  send(recipient: string, text: string, signal: AbortSignal): Promise<void>;
}
