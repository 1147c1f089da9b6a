/** Headings that can only mean the question, best first. */
export const QUESTION_HEADINGS = [
  "question",
  "questions",
  "question text",
  "prompt",
  "input",
  "query",
  "问题",
  "提问",
  "题目",
];

const NAMES_A_QUESTION = /question|prompt|query|问题|提问|题目/i;
const NAMES_A_LABEL = /(^|[^a-z])(id|no|nr|number|type|kind|category|topic)$|#|编号|序号|类型|类别|分类/i;

/** The one heading that names the question, such as "Question text" beside "Question ID". */
export function findQuestionColumn(headings: readonly string[]): string | undefined {
  const [exact] = QUESTION_HEADINGS.flatMap((name) => headings.filter((one) => one.trim().toLowerCase() === name));
  const likely = headings.filter((one) => NAMES_A_QUESTION.test(one) && !NAMES_A_LABEL.test(one));
  return exact ?? (likely.length === 1 ? likely[0] : undefined);
}
