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
  const { name, files } = problem;
  const cases = studentCases(problem);
  if (isJudgedAsKattis(problem)) throw new UserError(`${name} is a Kattis package already`);
  const [dataFile] = [...files, ...cases.flatMap((each) => each.files)];
  if (dataFile) {
    throw new UserError(`a Kattis package cannot carry data files ("files" and X.files/), such as ${dataFile.name}`);
  }
}

/** The ways in which a program may get another verdict from the package. */
export function changesIn(problem: Problem): string[] {
  const cases = studentCases(problem);
  const tidied = cases.filter((each) => readCase(problem, each).asSaved).length;
  const keys = rulesOf(problem).map((key) => `"${key}"`);
  const changes = [
    cases.some(({ args }) => args.length > 0) && labels().noArguments,
    tidied > 0 && labels().tidied(tidied),
    keys.length > 0 && labels().notCarried(keys),
  ];
  return changes.filter((change) => change !== false);
}

/** The keys of the course's rules that the problem uses. */
function rulesOf({ ignoreExitStatus, judging, languageSettings: rules }: Problem): string[] {
  const used = {
    languages: Object.keys(rules?.languages ?? {}).length > 0,
    allowedLanguages: rules?.allowedLanguages,
    ignoreExitStatus,
    checkerPoints: "fullPoints" in judging && judging.fullPoints,
  };
  return Object.entries(used).flatMap(([key, value]) => (value ? key : []));
}

/** Kattis's own check of a package fails without each of these. */
export function lacksOf(problem: Problem): string[] {
  const lacks = [
    statementsOf(problem).length === 0 && labels().noStatement,
    !problem.validator && labels().noValidator,
    !problem.reference && labels().noSolution,
    studentCases(problem).every(({ visible }) => visible) && labels().noSecret,
  ];
  return lacks.filter((lack) => lack !== false);
}

/** What holds for the package as it was made. */
export function remarksOn(problem: Problem, validators: Validator[], out: string): string[] {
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
