import { availableParallelism } from "node:os";
import { Command, InvalidArgumentError, Option } from "@commander-js/extra-typings";
import { LOCALES, type Locale, localeNamed } from "../message/locale.ts";
import type { ProblemOptions } from "../problem/open.ts";
import { declarationOf, OPTION_KEYS, type OptionKey } from "../problem/settings.ts";
import { UserError } from "../system/errors.ts";
import { TIME_EXAMPLE, typedTime } from "../text/time.ts";

export type JudgingOptions = ProblemOptions & { jobs: number; json?: true; locale?: string };
export type ProgramOptions = JudgingOptions & { command?: string; sandbox?: true; assignment?: true };

export const SUITE = new Option(
  "--suite <dir>",
  "a folder with problems/ and fixtures/ (default: this one, else ours)",
);
export const JSON_OUTPUT = new Option("--json", "print the result as JSON");
export const ASSIGNMENT = new Option("--assignment", "each subfolder, file of cases or name of cases is an exercise");

const JOBS = new Option("--jobs <n>", "programs to run at once")
  .argParser(integer(1, 256))
  .default(availableParallelism(), "one for each core");

/** A command that opens a problem and runs programs on it. */
export function judgingCommand(name: string): Command<[], JudgingOptions> {
  const command = new Command(name).optionsGroup("Options for judging:");
  for (const key of OPTION_KEYS) command.addOption(settingOption(key));
  return command.addOption(JOBS).addOption(SUITE).addOption(JSON_OUTPUT).optionsGroup("Options:");
}

function settingOption(key: OptionKey): Option {
  const { help, value, range, choices } = declarationOf(key).option ?? {};
  const name = `--${key.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
  const option = new Option<string>(value ? `${name} <${value}>` : name, help);
  if (range) option.argParser(numeric(...range));
  if (choices) option.choices(choices);
  return option;
}

/** A command that takes the user's own program. */
export function programCommand(name: string): Command<[], ProgramOptions> {
  return judgingCommand(name)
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
  return rangeParser(/^\d+$/, "a whole number", least, most);
}

export function percentage(text: string): number {
  return numeric(0, 100)(text.replace(/ ?%$/, ""));
}

/** A decimal comma is as good as a point. */
export function numeric(least: number, most: number): (text: string) => number {
  return rangeParser(/^\d*[.,]?\d+(e-?\d+)?$/i, "a number", least, most);
}

function rangeParser(form: RegExp, kind: string, least: number, most: number): (text: string) => number {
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

/** The locale of --locale, else that of JUDGE_LOCALE. With neither, the problem's setting decides. */
export function askedLocale(option: string | undefined): Locale | undefined {
  const name = option ?? (process.env.JUDGE_LOCALE || undefined);
  if (name === undefined) return undefined;
  const locale = localeNamed(name);
  if (locale) return locale;
  const source = option === undefined ? "JUDGE_LOCALE" : "--locale";
  throw new UserError(`${source} is ${JSON.stringify(name)}, expected ${LOCALES.join(" or ")}`);
}
