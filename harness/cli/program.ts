// What the commands that take a user's program have in common.
import { existsSync } from "node:fs";
import { dirname, isAbsolute, resolve, sep } from "node:path";
import type { CommandUnknownOpts, Option } from "@commander-js/extra-typings";
import type { Verdict } from "../judge/result.ts";
import { languageOf } from "../language/languages.ts";
import type { LanguageSettings } from "../language/settings.ts";
import type { Confinement } from "../launch/confine.ts";
import { requireSandbox } from "../launch/runner.ts";
import { followLocaleOf } from "../message/locale.ts";
import { Refusal } from "../message/message.ts";
import type { Problem } from "../problem/model.ts";
import { sandboxFor } from "../problem/secrets.ts";
import { findSuite, locateProblem, problemNames } from "../problem/suite.ts";
import { openCommand } from "../program/command.ts";
import { openProgram } from "../program/open.ts";
import type { Submission } from "../program/submission.ts";
import { drawNote } from "../report/terminal/result.ts";
import { shellCommand } from "../system/command-line.ts";
import { isFile, isFolder, namesIn } from "../system/files.ts";
import { toPosix } from "../system/paths.ts";
import type { ProgramOptions } from "./options.ts";

/** The program that the operand or --command names, if the user gave either. */
export function givenProgram(
  path: string | undefined,
  { command }: ProgramOptions,
  rules?: LanguageSettings,
): Submission | undefined {
  if (command !== undefined) return openCommand(command, path);
  return path === undefined ? undefined : openProgram(path, rules);
}

/** Refuses `judge test program.py lab`, and prints the command with its operands in the right order. */
export function refuseSwapped(verb: string, first = "", second = "", { suite }: ProgramOptions): void {
  const names = problemNames(findSuite(suite));
  const secondIsProblem = names.includes(second) && (!existsSync(second) || isFile(first));
  const firstIsProgram = isFile(first) && !/\.(zip|kpp)$/i.test(first);
  const isSwapped = secondIsProblem || (firstIsProgram && isFolder(second));
  if (names.includes(first) || !isSwapped) return;
  throw new Refusal({ code: "swapped", command: ourCommand([verb, second, first]) });
}

/** The problem and the program. A program that is named alone is judged on the cases of its own folder. */
export function readOperands(
  first: string,
  second: string | undefined,
  { suite }: ProgramOptions,
): [named: string, path: string | undefined] {
  try {
    locateProblem(first, suite);
  } catch (error) {
    const isFileOfNoCases = error instanceof Refusal && error.reason.code === "file-as-problem";
    if (isFileOfNoCases && second === undefined) return [dirname(folderOperand(first)), first];
  }
  return [first, second];
}

/** Whether the current folder has a source in it or just below it, and is no suite. */
export function isInUsersFolder({ suite }: ProgramOptions): boolean {
  if (suite !== undefined || findSuite(suite) === resolve(".")) return false;
  return namesIn(".").some((name) => [name, ...namesIn(name)].some(languageOf));
}

/** Switches to the problem's locale, and prints its warnings on stderr, where they do not disturb --json. */
export function applyLocaleAndWarn(problem: Problem): Problem {
  followLocaleOf(problem);
  for (const warning of problem.warnings) console.error(drawNote(warning));
  return problem;
}

export async function chosenConfinement(
  problem: Problem,
  { sandbox }: ProgramOptions,
): Promise<Confinement | undefined> {
  if (!sandbox) return undefined;
  const confinement = sandboxFor(problem);
  await requireSandbox(confinement, "Leave out --sandbox if you trust the program.");
  return confinement;
}

/** A command to print, in the form that this user starts the harness with. */
export function ourCommand(words: string[]): string {
  const throughNpm = ["judge", "start"].includes(process.env.npm_lifecycle_event ?? "");
  return shellCommand([...(throughNpm ? ["npm", "run", "judge", "--"] : ["judge"]), ...words]);
}

/** A folder's path as a command's operand, which can be taken for neither a suite problem's name nor an option. */
export function folderOperand(path: string): string {
  return toPosix(isAbsolute(path) || path.startsWith(`..${sep}`) ? path : `./${path}`);
}

/** Each of these options is replaced in a repeating command, or would make it do more than show one failure. */
const NOT_REPEATED = ["case", "seed", "watch", "junit"];

/** The command that is running, to print again: with the options that the user gave it, and then `lastWords`. */
export function repeatCommand(
  command: CommandUnknownOpts,
  operands: (string | undefined)[],
  lastWords: string[] = [],
): string {
  const givenWords = command.options.flatMap((option) => {
    const key = option.attributeName();
    if (command.getOptionValueSource(key) !== "cli" || NOT_REPEATED.includes(key)) return [];
    return optionWords(option, command.getOptionValue(key));
  });
  const operandWords = operands.flatMap((operand) => operand?.replace(/^-/, "./-") ?? []);
  return ourCommand([command.name(), ...operandWords, ...givenWords, ...lastWords]);
}

/** The words that give an option this value on a command line. A list repeats the option. */
export function optionWords(option: Option, value: unknown): string[] {
  const name = `--${option.name()}`;
  return option.required ? [value].flat().flatMap((each) => [name, String(each)]) : [name];
}

/** 0 if everything is accepted, 2 if the judge itself failed, and otherwise 1. */
export function exitStatus(verdicts: Verdict[]): number {
  return verdicts.includes("JE") ? 2 : Number(verdicts.some((verdict) => verdict !== "AC"));
}
