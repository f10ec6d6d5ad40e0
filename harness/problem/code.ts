import { createRequire } from "node:module";
import { join } from "node:path";
import { compileModule } from "../program/module.ts";
import { messageOf, UserError } from "../system/errors.ts";
import { isFile, namesIn } from "../system/files.ts";
import type { Problem as ProblemCode } from "./contract.ts";
import type { Problem, ProblemFunction } from "./model.ts";
import { MISTAKE_VERDICTS } from "./settings.ts";

const FUNCTIONS = ["generate", "validate", "check", "answer"];

/** What a problem brings besides its cases and settings. */
export type ProblemPrograms = Pick<
  Problem,
  "reference" | "generator" | "validator" | "answer" | "accepted" | "mistakes"
> & {
  check?: ProblemFunction<"check">;
};

/** The programs in a suite problem's folder, and the functions of its `problem.ts`, which is optional. */
export async function loadSuitePrograms(folder: string): Promise<ProblemPrograms> {
  const path = join(folder, "problem.ts");
  const code = isFile(path) ? await loadCode(path) : {};
  const functionOf = <Part extends "generate" | "validate" | "check" | "answer">(
    part: Part,
  ): ProblemFunction<Part> | undefined =>
    code[part] && { kind: "function", part, path, text: String(code[part]), call: code[part].bind(code) as never };
  const accepted = join(folder, "submissions/accepted");
  return {
    reference: join(folder, "main.ts"),
    generator: functionOf("generate"),
    validator: functionOf("validate"),
    check: functionOf("check"),
    answer: functionOf("answer")?.call,
    accepted: namesIn(accepted).map((name) => join(accepted, name)),
    mistakes: (code.mistakes ?? []).map((each) => ({ ...each, path: join(folder, "submissions/wrong", each.file) })),
  };
}

async function loadCode(source: string): Promise<ProblemCode> {
  const file = await compileModule(source);
  let code: ProblemCode;
  try {
    // The installed harness runs from V8's code cache, where import() does not work.
    code = createRequire(import.meta.url)(file).default;
  } catch (error) {
    throw new UserError(`${source} failed to load: ${messageOf(error)}`);
  }
  const breach = findContractBreach(code);
  if (breach) throw new UserError(`${source}: ${breach}`);
  return code;
}

function findContractBreach(code: ProblemCode | undefined): string | undefined {
  if (typeof code !== "object" || code === null) return "its default export must be an object";
  for (const [key, value] of Object.entries(code)) {
    if (key === "mistakes" || value === undefined) continue;
    if (!FUNCTIONS.includes(key)) return `unknown key "${key}"; the keys are ${FUNCTIONS.join(", ")}, mistakes`;
    if (typeof value !== "function") return `${key} must be a function`;
  }
  const { mistakes = [] } = code;
  const isWellFormed = (mistake: (typeof mistakes)[number]): boolean =>
    typeof mistake?.file === "string" &&
    ["string", "object", "undefined"].includes(typeof mistake.hint) &&
    MISTAKE_VERDICTS.includes(mistake.verdict);
  if (Array.isArray(mistakes) && mistakes.every(isWellFormed)) return undefined;
  return `each of the mistakes needs a file and a verdict (${MISTAKE_VERDICTS.join(", ")}), and may have a hint`;
}
