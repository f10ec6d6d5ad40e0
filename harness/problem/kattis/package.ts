import { basename, dirname, join, relative } from "node:path";
import { languageOf } from "../../language/languages.ts";
import { remember } from "../../system/collections.ts";
import { UserError } from "../../system/errors.ts";
import { filesUnder, isFolder, namesIn } from "../../system/files.ts";
import { type FoundCase, findCases } from "../cases.ts";
import type { ProblemPrograms } from "../code.ts";
import type { Comparison, ExternalChecker, KnownMistake } from "../model.ts";
import type { FolderContents } from "../open.ts";
import { CEILINGS, type Settings } from "../settings.ts";
import { scoringOf } from "./scoring.ts";
import { isLegacyFormat, readText, readYaml, unsupported, wordsOf, type Yaml } from "./yaml.ts";

const DECLARED_VERDICTS: Record<string, KnownMistake["verdict"]> = {
  partially_accepted: "partial",
  wrong_answer: "WA",
  time_limit_exceeded: "TLE",
  run_time_error: "RTE",
  rejected: "rejected",
  brute_force: "brute-force",
};

/** Reads a problem package of the legacy format or of 2025-09. */
export function readKattis(folder: string): FolderContents {
  const config = readYaml(join(folder, "problem.yaml"));
  const data = join(folder, "data");
  const found = findCases(data).cases.filter(({ name }) => /^(sample|secret)\//.test(name));
  const problemTypes = [...wordsOf(config.type), ...wordsOf(config.validation)];
  const checker = findOutputValidator(folder, config);
  const feature = findUnsupportedFeature(folder, config, problemTypes, checker?.path);
  if (feature) throw unsupported(folder, feature);
  if (problemTypes.includes("interactive") && !checker)
    throw new UserError(`${folder} is interactive, but has no output validator`);

  const groups = new Map<string, Yaml>();
  const inheritedSettings = (groupFolder: string): Yaml =>
    remember(groups, groupFolder, () => ({
      ...(groupFolder === data ? {} : inheritedSettings(dirname(groupFolder))),
      ...readYaml(join(groupFolder, "testdata.yaml")),
      ...readYaml(join(groupFolder, "test_group.yaml")),
    }));
  const cases = found.map((each): FoundCase => {
    const own = {
      ...inheritedSettings(dirname(each.inputFile)),
      ...readYaml(each.inputFile.replace(/\.in$/, ".yaml")),
    };
    const flags = [config.validator_flags, own.output_validator_flags, own.output_validator_args].flatMap(wordsOf);
    const judging = checker ? { checkerArgs: flags } : { comparison: comparisonOfFlags(flags, folder) };
    return { ...each, args: [...each.args, ...wordsOf(own.args)], ...judging };
  });
  const isScored = problemTypes.includes("scoring");
  const scoring = isScored ? scoringOf({ folder, config, inheritedSettings, cases }) : undefined;
  return {
    settings: { ...settingsOf(folder, config), groups: scoring?.groups },
    judgingProgram: checker && problemTypes.includes("interactive") ? { ...checker, kind: "interactor" } : checker,
    cases: scoring?.cases ?? cases,
    programs: submissionsOf(folder, (path) => !usesConstants(config, path)),
  };
}

function findUnsupportedFeature(
  folder: string,
  config: Yaml,
  problemTypes: string[],
  validator: string | undefined,
): string | undefined {
  const version = String(config.problem_format_version ?? "legacy");
  if (!/^(legacy|2023-07|2025-09)/.test(version)) return `format version ${version}`;
  const kind = ["multi-pass", "submit-answer"].find((name) => problemTypes.includes(name));
  if (kind) return `${kind} judging`;
  const extra = ["graders", "static_validator"].find((name) => namesIn(join(folder, name)).length > 0);
  if (extra) return `its ${extra}/ folder`;
  const data = join(folder, "data");
  const settings = filesUnder(data)
    .filter((file) => file.endsWith(".yaml"))
    .map((file) => join(data, file));
  const included = includedFiles(folder).map((name) => join(folder, "include", name));
  const templated = [...(validator ? [validator] : []), ...settings, ...included].find((path) =>
    usesConstants(config, path),
  );
  return templated && `its constants put into ${relative(folder, templated)}`;
}

function includedFiles(folder: string): string[] {
  return isFolder(join(folder, "include")) ? filesUnder(join(folder, "include")) : [];
}

/** Whether a file, or one in a folder, has a `{{name}}` that the package's constants should replace. */
function usesConstants(config: Yaml, path: string): boolean {
  const names = Object.keys(config.constants ?? {});
  if (names.length === 0) return false;
  const files = isFolder(path) ? filesUnder(path).map((name) => join(path, name)) : [path];
  const used = files.flatMap((file) => Array.from(readText(file).matchAll(/\{\{(\w+)[.\w]*\}\}/g), ([, name]) => name));
  return names.some((name) => used.includes(name));
}

/** The example submissions in a language that we have. The first accepted one is the problem's own program. */
function submissionsOf(folder: string, isUsable: (path: string) => boolean): ProblemPrograms {
  const isKnown = (path: string): boolean => (isFolder(path) ? filesUnder(path) : [path]).some(languageOf);
  const inFolder = (name: string): string[] =>
    namesIn(join(folder, "submissions", name))
      .map((file) => join(folder, "submissions", name, file))
      .filter((path) => isKnown(path) && isUsable(path));
  const [reference, ...accepted] = inFolder("accepted");
  const mistakes = Object.entries(DECLARED_VERDICTS).flatMap(([name, verdict]) =>
    inFolder(name).map((path) => ({ file: basename(path), path, verdict })),
  );
  return { reference, accepted, mistakes };
}

function findOutputValidator(folder: string, config: Yaml): ExternalChecker | undefined {
  if (namesIn(join(folder, "output_validator")).length > 0) {
    return { kind: "checker", protocol: "kattis", path: join(folder, "output_validator") };
  }
  const isLegacy = isLegacyFormat(config);
  if (isLegacy && !wordsOf(config.validation).includes("custom")) return undefined;
  const [name, ...more] = namesIn(join(folder, "output_validators"));
  if (name && more.length === 0)
    return { kind: "checker", protocol: "kattis", path: join(folder, "output_validators", name) };
  if (!name && !isLegacy) return undefined;
  throw new UserError(`${folder}: custom validation needs exactly one program in output_validators/`);
}

/** The comparison that Kattis's default output validator makes with these flags. */
function comparisonOfFlags(flags: string[], folder: string): Comparison {
  const kattis = { ignoreCase: true, keepSpaces: false };
  const comparison: Comparison = { mode: "tokens", kattis };
  const rest = [...flags];
  for (let flag = rest.shift(); flag !== undefined; flag = rest.shift()) {
    const kind = /^float_(absolute_|relative_)?tolerance$/.exec(flag);
    const tolerance = kind ? Number(rest.shift()) : Number.NaN;
    if (flag === "case_sensitive") kattis.ignoreCase = false;
    else if (flag === "space_change_sensitive") kattis.keepSpaces = true;
    else if (!kind || !(tolerance >= 0)) throw new UserError(`${folder}: unknown or incomplete validator flag ${flag}`);
    if (kind && kind[1] !== "relative_") comparison.absoluteTolerance = tolerance;
    if (kind && kind[1] !== "absolute_") comparison.relativeTolerance = tolerance;
  }
  return comparison;
}

/** Legacy packages state no time limit, but BAPCtools and DOMjudge each keep one in a file. */
function settingsOf(folder: string, config: Yaml): Settings {
  const limits = (config.limits ?? {}) as Yaml;
  const fromIni = /^timelimit\s*=\s*['"]?([\d.]+)/m.exec(readText(join(folder, "domjudge-problem.ini")))?.[1];
  const limit = (key: keyof typeof CEILINGS, value: unknown): number | undefined => {
    if (value === undefined) return undefined;
    if (Number(value) > 0) return Math.min(Number(value), CEILINGS[key]);
    throw new UserError(`${folder}: the package's ${key} is ${JSON.stringify(value)}, expected a positive number`);
  };
  const names = typeof config.name === "object" ? Object.values(config.name ?? {}) : [config.name];
  return {
    title: names[0] === undefined ? undefined : String(names[0]),
    include: includedFiles(folder).length > 0 ? "include" : undefined,
    timeLimit: limit("timeLimit", limits.time_limit ?? (readText(join(folder, ".timelimit")).trim() || fromIni)),
    memoryLimit: limit("memoryLimit", limits.memory ?? 2048),
    outputLimit: limit("outputLimit", limits.output),
  };
}
