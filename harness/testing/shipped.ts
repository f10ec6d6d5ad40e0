import { cpSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { PACKAGE_ROOT } from "../system/paths.ts";
import { type Workspace, workspace } from "./cli.ts";

/**
 * A suite of one shipped problem, with its samples and only the smallest case of each other group. Commands such as
 * `bundle` and `export` run every case that they find, and `cli/verify.test.ts` already runs them all.
 */
export function shippedWithFewCases(problem: string): Workspace {
  const w = workspace();
  cpSync(join(PACKAGE_ROOT, "problems", problem), w.path(`problems/${problem}`), { recursive: true });
  const fixtures = join(PACKAGE_ROOT, "fixtures", problem);
  for (const group of readdirSync(fixtures)) {
    const files = readdirSync(join(fixtures, group));
    const size = (file: string): number => statSync(join(fixtures, group, file)).size;
    const [smallest = ""] = files.filter((file) => file.endsWith(".in")).sort((a, b) => size(a) - size(b));
    const kept = group === "sample" ? files : files.filter((file) => file.startsWith(smallest.replace(/in$/, "")));
    for (const file of kept) cpSync(join(fixtures, group, file), w.path(`fixtures/${problem}/${group}/${file}`));
  }
  return w;
}

/** A shipped problem's cases and settings, in `c`. Without its programs, no hints and no failing inputs are sought. */
export function casesOf(problem: string): Workspace {
  const w = workspace();
  cpSync(join(PACKAGE_ROOT, "fixtures", problem), w.path("c"), { recursive: true });
  cpSync(join(PACKAGE_ROOT, "problems", problem, "problem.json"), w.path("c/problem.json"));
  return w;
}
