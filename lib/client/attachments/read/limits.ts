export const MEGABYTE = 1024 * 1024;

export const MAX_FILE_BYTES = 50 * MEGABYTE;
export const MAX_CHARACTERS = 1_000_000;
export const MAX_SECONDS = 60;

export const MAX_PAGES = 2000;
/** What a PDF's streams may unpack to: any one of them, and the large ones together. */
export const MAX_STREAM_BYTES = 128 * MEGABYTE;
export const MAX_STREAMS_BYTES = 1024 * MEGABYTE;

/** A DOCX's XML. Its pictures are never unpacked. Each tag costs far more memory than its bytes. */
export const MAX_XML_BYTES = 40 * MEGABYTE;
export const MAX_XML_TAGS = 1_000_000;

export const MAX_PIXELS = 80_000_000;
export const MAX_SIDE = 1568;
export const MAX_URL_LENGTH = 700_000;
