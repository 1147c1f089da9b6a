/** @typedef {{ name: string, outcome: "passed" | "failed" | "skipped", reason?: string }} Result */

/**
 * @param {{ testResults: { assertionResults: { fullName: string, status: string }[] }[] } | null} report
 * @returns {Result[]}
 */
export function vitestResults(report) {
  return (report?.testResults ?? [])
    .flatMap((file) => file.assertionResults)
    .map(({ fullName, status }) => ({
      name: fullName,
      outcome: status === "passed" || status === "failed" ? status : "skipped",
    }));
}

/**
 * @typedef {{ status: string, annotations: { type: string, description?: string }[] }} PlaywrightTest
 * @typedef {{ suites?: Suite[], specs?: { title: string, tests: PlaywrightTest[] }[] }} Suite
 * @param {Suite | null} suite
 * @returns {Result[]}
 */
export function playwrightResults(suite) {
  const own = (suite?.specs ?? []).flatMap(({ title, tests }) =>
    tests.map(
      /** @returns {Result} */
      ({ status, annotations }) => ({
        name: title,
        outcome: status === "skipped" ? status : status === "expected" ? "passed" : "failed",
        reason: annotations.find(({ type }) => type === "skip")?.description,
      }),
    ),
  );
  return [...own, ...(suite?.suites ?? []).flatMap(playwrightResults)];
}

/**
 * @param {Result[]} results
 * @param {string} [whySkipped]
 */
export function summary(results, whySkipped = "The tests on the real model skip when it cannot be downloaded.") {
  /** @param {Result["outcome"]} wanted */
  const those = (wanted) => results.filter(({ outcome }) => outcome === wanted);
  const [passed, failed, skipped] = [those("passed"), those("failed"), those("skipped")];
  const rule = "!".repeat(78);
  const warning = [
    rule,
    `SKIPPED: ${skipped.length} of the tests did not run, so what they cover is NOT verified.`,
    whySkipped,
    ...skipped.map(({ name, reason }) => `  - ${name}${reason ? ` (${reason})` : ""}`),
    rule,
  ];
  return [
    ...failed.map(({ name }) => `FAILED: ${name}`),
    ...(skipped.length > 0 ? warning : []),
    `${passed.length} passed, ${failed.length} failed${skipped.length > 0 ? `, ${skipped.length} skipped` : ""}`,
  ].join("\n");
}
