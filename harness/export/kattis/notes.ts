// What a Kattis package cannot say of a problem, and what the problem does not give it.

import { basename } from "node:path";
import { readCase } from "../../problem/case-data.ts";
import { type Problem, studentCases } from "../../problem/model.ts";
import { statementsOf } from "../../problem/statement.ts";
import { exportLabels as labels } from "../../report/labels/export.ts";
import { UserError } from "../../system/errors.ts";
import { slug } from "../../text/names.ts";
import { isJudgedAsKattis } from "../standalone.ts";
import { HAS_SHELL, type Validator } from "./validators.ts";

/** Refuses a problem that no program could pass as a package. */
export function requireCarriable(problem: Problem): void {
  if (isJudgedAsKattis(problem)) throw new UserError(`${problem.name} is a Kattis package already`);
  const [dataFile] = studentCases(problem).flatMap(({ files }) => files);
  if (dataFile) {
    throw new UserError(`a Kattis package cannot carry a case's data files (X.files/), such as ${dataFile.name}`);
  }
}

/** The ways in which a program may get another verdict from the package. */
export function verdictChanges(problem: Problem): string[] {
  const cases = studentCases(problem);
  const tidied = cases.filter((each) => readCase(problem, each).asSaved).length;
  const changes = [
    cases.some(({ args }) => args.length > 0) && labels().noArguments,
    tidied > 0 && labels().tidied(tidied),
  ];
  return changes.filter((change) => change !== false);
}

/** Notes on the parts that the problem lacks, and without which Kattis's own check of a package fails. */
export function missingParts(problem: Problem): string[] {
  const lacks = [
    statementsOf(problem).length === 0 && labels().noStatement,
    !problem.validator && labels().noValidator,
    !problem.reference && labels().noSolution,
    studentCases(problem).every(({ visible }) => visible) && labels().noSecret,
  ];
  return lacks.filter((lack) => lack !== false);
}

/** Notes on what the package needs from the judging system, or leaves for the teacher to do. */
export function packageNotes(problem: Problem, validators: Validator[], out: string): string[] {
  const tools = [...new Set(validators.flatMap(({ needs }) => needs ?? []))];
  const hasPictures = statementsOf(problem).some(({ markdown }) => /!\[.*\]\(|\$\S[^$\n]*\$/.test(markdown));
  const hasPlainName = /^[a-z0-9]+(\.zip|\.kpp)?$/.test(basename(out));
  const remarks = [
    labels().passOrFail,
    tools.length > 0 && labels().needs(tools),
    validators.length > 0 && !HAS_SHELL && labels().noShell,
    hasPictures && labels().noPictures,
    !hasPlainName && labels().plainName(slug(problem.name).replaceAll("-", "")),
  ];
  return remarks.filter((remark) => remark !== false);
}
