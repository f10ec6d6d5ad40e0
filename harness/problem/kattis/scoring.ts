import { basename, join, posix } from "node:path";
import { groupBy } from "../../system/collections.ts";
import type { UserError } from "../../system/errors.ts";
import { filesUnder, isFile } from "../../system/files.ts";
import type { FoundCase } from "../cases.ts";
import type { Settings } from "../settings.ts";
import { isLegacyFormat, readYaml, unsupported, wordsOf, type Yaml } from "./yaml.ts";

type Groups = NonNullable<Settings["groups"]>;

interface ScoredPackage {
  folder: string;
  config: Yaml;
  /** The settings of a folder under data/, with those of the folders above it. */
  inheritedSettings(groupFolder: string): Yaml;
  cases: FoundCase[];
}

/** A group, with what a validator may give each of its cases. */
type ScoredGroup = Groups[string] & Pick<FoundCase, "worth" | "scoreLimit"> & { name: string; members: FoundCase[] };

/** Turns a scored package's rules into our groups, and gives each case its `worth`. */
export function scoringOf(scoredPackage: ScoredPackage): { groups: Groups; cases: FoundCase[] } {
  const { folder, config } = scoredPackage;
  if (((config.scoring ?? config.grading) as Yaml | undefined)?.objective === "min")
    throw unsupported(folder, "a score to minimise");
  // Kattis runs cases in the order of their characters, which matters where a failure ends a group.
  const cases = scoredPackage.cases.toSorted((a, b) => (a.name < b.name ? -1 : 1));
  // The drafts of the newer format kept testdata.yaml: first with the legacy keys, and then with a `scoring` map.
  const oldFiles = filesUnder(join(folder, "data")).filter((file) => basename(file) === "testdata.yaml");
  const hasScoringMap = oldFiles.some((file) => readYaml(join(folder, "data", file)).scoring);
  const isLegacy = !hasScoringMap && (isLegacyFormat(config) || oldFiles.length > 0);
  const list = isLegacy
    ? legacyGroups({ ...scoredPackage, cases }, "", [])
    : currentGroups({ ...scoredPackage, cases });
  const entries = list.map(({ name, members: _, worth: __, scoreLimit: ___, ...group }) => [
    name,
    { ...group, visible: /^sample/.test(name) },
  ]);
  return {
    groups: Object.fromEntries(entries),
    cases: list.flatMap(({ members, worth, scoreLimit }) => members.map((each) => ({ ...each, worth, scoreLimit }))),
  };
}

/** The format of 2025-09: `secret` holds either cases or groups, and each has a `max_score`. */
function currentGroups({ folder, cases }: ScoredPackage): ScoredGroup[] {
  const settingsOf = (name: string): Yaml => groupSettings(folder, name) ?? {};
  const secret: Yaml = { max_score: 100, score_aggregation: "sum", ...settingsOf("secret") };
  const groupOf = ({ name }: FoundCase): string => {
    const [top = "", second = ""] = name.split("/");
    const isGroup = top === "secret" && groupSettings(folder, `${top}/${second}`);
    return isGroup && secret.score_aggregation !== "pass-fail" ? `${top}/${second}` : top;
  };
  return groupBy(cases, groupOf).map((members): ScoredGroup => {
    const name = groupOf(members[0] as FoundCase);
    if (name === "sample") return { name, members, points: 0, worth: 0 };
    if (name !== "secret" && secret.score_aggregation === "min")
      throw unsupported(folder, "the least of its groups' scores");
    const { max_score, score_aggregation: aggregation, require_pass } = name === "secret" ? secret : settingsOf(name);
    const points = Number(max_score);
    if (!Number.isFinite(points)) throw unsupported(folder, `a score with no maximum, in ${name}`);
    const required = [...wordsOf(secret.require_pass), ...wordsOf(require_pass)];
    const requires = required.map((other) => (/^(sample|secret)(\/|$)/.test(other) ? other : `secret/${other}`));
    if (aggregation === "sum") return { name, members, points, requires, worth: points / members.length };
    return { name, members, points, requires, scoring: "all", worth: points };
  });
}

/** A group's settings under the keys of 2025-09, or undefined if that name is no group's. */
function groupSettings(folder: string, name: string): Yaml | undefined {
  const file = ["test_group.yaml", "testdata.yaml"].map((each) => join(folder, "data", name, each)).find(isFile);
  if (!file) return undefined;
  const { scoring, ...settings } = readYaml(file);
  if (!scoring) return settings;
  const { score, aggregation, require_pass } = scoring as Yaml;
  // In some drafts `score` is each case's, and in others the group's. The two differ only in a sum.
  if (score !== undefined && aggregation !== "min" && aggregation !== "pass-fail")
    throw unsupported(folder, `a draft's "scoring" map that may sum its score, in data/${name}`);
  const translated = Object.entries({ max_score: score, score_aggregation: aggregation, require_pass });
  return Object.fromEntries(translated.filter(([, value]) => value !== undefined));
}

/** The legacy format: any tree, in which the default grader's flags say how each folder combines what it holds. */
function legacyGroups(scoredPackage: ScoredPackage, name: string, requires: string[]): ScoredGroup[] {
  const { folder, config, inheritedSettings, cases } = scoredPackage;
  const settings: Yaml = {
    on_reject: "break",
    ...(config.grading as Yaml),
    ...inheritedSettings(join(folder, "data", name)),
  };
  const refuse = (feature: string): UserError => unsupported(folder, `${feature}, in data/${name}`);
  const flags = wordsOf(settings.grader_flags);
  const aggregation = flags.findLast((flag) => ["sum", "avg", "min", "max"].includes(flag)) ?? "sum";
  const stopsAtFailure = settings.on_reject === "break";
  const nextPart = (each: FoundCase): string => each.name.slice(name ? name.length + 1 : 0).replace(/\/.*/s, "/");
  const parts = groupBy(cases, nextPart).map((members) => ({ part: nextPart(members[0] as FoundCase), members }));

  if (parts.every(({ part }) => !part.endsWith("/"))) {
    if (aggregation === "max" || (aggregation === "avg" && stopsAtFailure))
      throw refuse(`the grader flag ${aggregation}`);
    if (Number(settings.reject_score ?? 0) !== 0) throw refuse("a reject_score other than 0");
    const summed = aggregation === "sum" ? cases.length : 1;
    const isCustom = wordsOf(config.validation).includes("score");
    const worth = isCustom ? Number(wordsOf(settings.range)[1]) / summed : Number(settings.accept_score ?? 1);
    if (!Number.isFinite(worth)) throw refuse("a score with no maximum");
    const scoring = aggregation === "min" ? "all" : stopsAtFailure ? "until-failure" : "proportional";
    const scoreLimit = isCustom && aggregation === "sum" ? worth * summed : undefined;
    return [{ name, members: cases, points: worth * summed, worth, scoreLimit, scoring, requires }];
  }

  const ignoresSample = name === "" && flags.includes("ignore_sample");
  const counted = parts.filter(({ part }) => !(ignoresSample && part === "sample/"));
  if (parts.some(({ part }) => !part.endsWith("/"))) throw refuse("a score from both cases and groups");
  if (aggregation !== "sum" && counted.length > 1) throw refuse(`the grader flag ${aggregation} over groups`);
  const groups: ScoredGroup[] = [];
  for (const each of parts) {
    const earlier = stopsAtFailure ? groups.map((group) => group.name) : [];
    const lenient = earlier.find((other) =>
      /accept/.test(String(inheritedSettings(join(folder, "data", other)).grader_flags)),
    );
    if (lenient) throw refuse(`on_reject: break after ${lenient}, which may be accepted in spite of a failure`);
    const inner = legacyGroups({ ...scoredPackage, cases: each.members }, posix.join(name, each.part.slice(0, -1)), [
      ...requires,
      ...earlier,
    ]);
    groups.push(...inner.map((group) => (counted.includes(each) ? group : { ...group, points: 0 })));
  }
  return groups;
}
