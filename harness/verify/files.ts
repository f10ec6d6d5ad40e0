import { readFileSync } from "node:fs";
import { join, relative } from "node:path";
import type { Message } from "../message/message.ts";
import { findLostCases } from "../problem/cases.ts";
import type { Problem } from "../problem/model.ts";
import { filesOfCase } from "../problem/secrets.ts";
import { examplesIn, statementsOf } from "../problem/statement.ts";
import { filesUnder, isFile, namesIn } from "../system/files.ts";
import { toPosix } from "../system/paths.ts";
import { decodeText } from "../text/decode.ts";
import type { Check } from "./check.ts";
import { about } from "./check.ts";

/** A statement's examples must equal the files that they name. In a curated problem it must show every sample. */
export function checkStatements(problem: Problem): Check {
  const { casesFolder, cases, isCurated } = problem;
  const statements = statementsOf(problem);
  const samples = cases
    .filter(({ group }) => isCurated && group === "sample")
    .flatMap(({ inputFile, answerFile }) => [inputFile, ...(answerFile ? [answerFile] : [])])
    .map((file) => toPosix(relative(casesFolder, file)));
  const faults = statements.flatMap((statement) => {
    const examples = examplesIn(statement);
    const fault = (path: string, kind: "unknown" | "differs" | "unshown"): Message =>
      about(statement.file, { code: "example-fault", path, fault: kind });
    const wrong = examples.flatMap(({ path, text }) => {
      if (!isFile(join(casesFolder, path))) return fault(path, "unknown");
      return decodeText(readFileSync(join(casesFolder, path))) === text ? [] : fault(path, "differs");
    });
    const unshown = samples.filter((sample) => !examples.some(({ path }) => path === sample));
    return [...wrong, ...unshown.map((sample) => fault(sample, "unshown"))];
  });
  if (statements.length === 0 && !isCurated)
    return { name: "statements", detail: { code: "no-statement" }, faults, skipped: true };
  if (statements.length === 0) faults.push({ code: "no-statement" });
  return { name: "statements", detail: { code: "statements-checked", statements: statements.length }, faults };
}

/** Looks for files that belong to no case, and for wrong solutions that the problem does not declare. */
export function checkOrphans(problem: Problem): Check {
  const { folder, casesFolder, cases, mistakes, isCurated } = problem;
  if (!isCurated) return { name: "files", detail: { code: "no-orphan" }, faults: findLostCases(problem) };
  const owned = new Set(cases.flatMap(filesOfCase));
  const orphans = filesUnder(casesFolder).filter((file) => !owned.has(join(casesFolder, file)));
  const present = namesIn(join(folder, "submissions/wrong"));
  const undeclared = present.filter(
    (file) => !mistakes.some((mistake) => mistake.path === join(folder, "submissions/wrong", file)),
  );
  const faults = [
    ...orphans.map((file): Message => ({ code: "orphan-file", file })),
    ...undeclared.map((file): Message => ({ code: "undeclared-mistake", file })),
  ];
  return { name: "files", detail: { code: "no-orphan" }, faults };
}
