import { readFileSync } from "node:fs";
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from "diff";
import pMap from "p-map";
import { buildReference, referenceOutput } from "../judge/built-submission.ts";
import type { Judge } from "../judge/judge.ts";
import { Refusal } from "../message/message.ts";
import { readCase } from "../problem/case-data.ts";
import type { Case } from "../problem/model.ts";
import { UserError } from "../system/errors.ts";
import { writeWhole } from "../system/files.ts";
import { displayPath } from "../system/paths.ts";
import { excerpt } from "../text/visible.ts";

/**
 * Writes answers from the reference, all or none, and returns the changes as patches. In a curated problem every answer
 * that differs is rewritten. In a course's folder the existing answers are the truth, so only missing ones are written.
 */
export async function updateAnswers(judge: Judge): Promise<string[]> {
  const { problem, runner } = judge;
  if (problem.archive) throw new UserError(`--update cannot write in ${displayPath(problem.archive)}; unpack it first`);
  const reference = await buildReference(judge);
  const { built, label: program } = reference;
  if (built.kind === "failure") throw new Refusal({ code: "goldens-kept", program, detail: built.message });
  const isWanted = ({ answerFile, held }: Case): boolean =>
    answerFile ? problem.isCurated && !held : problem.judging.kind !== "function";
  if (judge.interactor) return [];
  const wanted = problem.cases.filter(isWanted);
  const outputs = await pMap(
    wanted,
    async (each) => {
      const { output, failure } = await referenceOutput(judge, reference, readCase(problem, each));
      if (failure) throw new Refusal({ code: "goldens-kept", program, name: each.name, detail: failure });
      const old = each.answerFile === undefined ? undefined : readFileSync(each.answerFile);
      const file = each.answerFile ?? each.defaultAnswerFile;
      return old?.equals(output) ? [] : [{ file, old, fresh: output }];
    },
    { concurrency: runner.jobs },
  );
  return outputs.flat().map(({ file, old, fresh }) => {
    writeWhole(file, fresh);
    const options = { context: 1, maxEditLength: 2000, headerOptions: FILE_HEADERS_ONLY };
    const names = [old ? displayPath(file) : "/dev/null", displayPath(file)] as const;
    const patch = createTwoFilesPatch(...names, old?.toString() ?? "", fresh.toString(), undefined, undefined, options);
    return excerpt(patch ?? `${displayPath(file)} changed throughout`, 30);
  });
}
