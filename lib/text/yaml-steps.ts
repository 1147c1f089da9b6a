import { Composer, type CST, type Document, Lexer, type LineCounter, Parser } from "yaml";

/** Work that yields wherever it can be left for a moment. */
export type Steps<Result> = Generator<void, Result, void>;

const LEXEMES_A_STEP = 200;

export function allAtOnce<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const { done, value } = steps.next();
    if (done) return value;
  }
}

/** The library's `parseDocument`, in its own stages. */
export function* documentOf(text: string, lineCounter: LineCounter): Steps<Document.Parsed> {
  const parser = new Parser(lineCounter.addNewLine);
  const tokens: CST.Token[] = [];
  let count = 0;
  lineCounter.addNewLine(0);
  for (const lexeme of new Lexer().lex(text)) {
    tokens.push(...parser.next(lexeme));
    if (++count % LEXEMES_A_STEP === 0) yield;
  }
  tokens.push(...parser.end());
  yield;
  const composer = new Composer({ merge: true, logLevel: "silent", uniqueKeys: false });
  const [document] = composer.compose(tokens, true, text.length);
  if (!document) throw new Error("no document");
  yield;
  return document;
}
