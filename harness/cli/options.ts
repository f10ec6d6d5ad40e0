import { availableParallelism } from "node:os";
import { Command, InvalidArgumentError, Option } from "@commander-js/extra-typings";
import { LOCALES, type Locale, localeNamed } from "../message/locale.ts";
import type { ProblemOptions } from "../problem/open.ts";
import { CEILINGS } from "../problem/settings.ts";
import { UserError } from "../system/errors.ts";
import { TIME_EXAMPLE, typedTime } from "../text/time.ts";

export type JudgingOptions = ProblemOptions & { jobs: number; json?: true; locale?: string };
export type ProgramOptions = JudgingOptions & { command?: string; sandbox?: true; assignment?: true };

export const SUITE = new Option(
  "--suite <dir>",
  "a folder with problems/ and fixtures/ (default: this one, else ours)",
);
export const JSON_OUTPUT = new Option("--json", "print the result as JSON");
export const ASSIGNMENT = new Option("--assignment", "each subfolder of cases is an exercise, as with assignment.json");

const JOBS = new Option("--jobs <n>", "programs to run at once")
  .argParser(integer(1, 256))
  .default(availableParallelism(), "one for each core");

/** A command that opens a problem and runs programs on it. */
export function judging(name: string): Command<[], JudgingOptions> {
  return new Command(name)
    .optionsGroup("Options for judging:")
    .option("--time-limit <seconds>", "CPU time for a case", numeric(0.001, CEILINGS.timeLimit))
    .option("--memory-limit <MB>", "resident memory for a case", numeric(1, CEILINGS.memoryLimit))
    .option("--output-limit <MB>", "stdout and stderr for a case", numeric(0.001, CEILINGS.outputLimit))
    .addOption(new Option("--compare <mode>", "how to compare outputs").choices(["exact", "lines", "tokens"]))
    .option("--tolerance <e>", "absolute or relative error allowed in decimals", numeric(0, 1e9))
    .option("--checker <program>", "judge outputs with a testlib-style checker")
    .option("--interactor <program>", "have a testlib-style interactor talk with the program")
    .option("--solution <program>", "a right program, which gives the answers of generated inputs")
    .option("--generator <program>", "prints one input when called with a seed and a size from 1 to 100")
    .option("--validator <program>", "reads an input, and ends with status 0 if it is valid")
    .addOption(JOBS)
    .addOption(SUITE)
    .addOption(JSON_OUTPUT)
    .optionsGroup("Options:");
}

/** A command that takes the user's own program. */
export function trying(name: string): Command<[], ProgramOptions> {
  return judging(name)
    .option("--command <command>", 'run this instead, for any other language: "ruby lab.rb"')
    .option("--sandbox", "build and run the program in the sandbox that grade uses");
}

export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function time(text: string): string {
  const read = typedTime(text);
  if (read) return read;
  throw new InvalidArgumentError(`Expected a time such as "${TIME_EXAMPLE}", or a day alone.`);
}

export function seed(text: string): number {
  return integer(0, 2 ** 31 - 1)(text);
}

export function integer(least: number, most: number): (text: string) => number {
  return ranged(/^\d+$/, "a whole number", least, most);
}

export function percentage(text: string): number {
  return numeric(0, 100)(text.replace(/ ?%$/, ""));
}

/** A decimal comma is as good as a point. */
export function numeric(least: number, most: number): (text: string) => number {
  return ranged(/^\d*[.,]?\d+(e-?\d+)?$/i, "a number", least, most);
}

function ranged(form: RegExp, kind: string, least: number, most: number): (text: string) => number {
  return (text) => {
    const value = Number(text.replace(",", "."));
    if (form.test(text) && value >= least && value <= most) return value;
    throw new InvalidArgumentError(`Expected ${kind} from ${least} to ${most}.`);
  };
}

export const LOCALE = new Option(
  "--locale <en|pt>",
  "the language of results (default: JUDGE_LOCALE, else the problem's setting, else en)",
);

/** The locale of the flag, else that of the environment. Undefined leaves the choice to the problem. */
export function askedLocale(flag: string | undefined): Locale | undefined {
  const name = flag ?? (process.env.JUDGE_LOCALE || undefined);
  if (name === undefined) return undefined;
  const locale = localeNamed(name);
  if (locale) return locale;
  const source = flag === undefined ? "JUDGE_LOCALE" : "--locale";
  throw new UserError(`${source} is ${JSON.stringify(name)}, expected ${LOCALES.join(" or ")}`);
}
