import type { SourceTexts } from "../language/language.ts";
import { withRunner } from "../launch/runner.ts";
import { build } from "./build.ts";
import type { SourceSubmission } from "./submission.ts";

/**
 * The files that a trusted program is made of, the entry first, without the neighbours that its toolchain did not take.
 * Undefined where only a build could tell, and the program does not build here.
 */
export async function sourcesUsedBy(submission: SourceSubmission): Promise<SourceTexts | undefined> {
  const { entry, texts, named } = submission.source;
  const used = await withRunner(1, async (runner) => {
    const built = await build(submission, runner);
    return built.kind === "failure" ? undefined : built.used?.();
  });
  return used ?? (named.length === 1 ? new Map([[entry, texts.get(entry) ?? ""]]) : undefined);
}
