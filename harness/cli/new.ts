import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { commandLabels as labels } from "../report/labels/commands.ts";
import { print } from "../report/terminal/output.ts";
import { UserError } from "../system/errors.ts";
import { filesUnder, writeWhole } from "../system/files.ts";
import { PACKAGE_ROOT } from "../system/paths.ts";
import { visible } from "../text/visible.ts";
import { folderOperand, ourCommand } from "./program.ts";

export async function create(
  typed: string,
  options: { suite?: string; language?: string; calls?: true },
): Promise<number> {
  const { suite, calls, language = calls && "python" } = options;
  const name = typed.normalize("NFC");
  if (!/^[\p{L}\p{N}][\p{L}\p{N}_-]{0,63}$/u.test(name)) {
    throw new UserError(`"${name}" cannot name a problem: use up to 64 letters, digits, hyphens and underscores`);
  }
  if (calls && language !== "python") throw new UserError("--calls makes its example in Python: use --language python");
  if (language) createFolder(join(suite ?? ".", name), calls ? "python-calls" : language);
  else createInSuite(name, suite);
  return 0;
}

/** A template that has no statement of its own takes the statements and the cases of the suite's template. */
function createFolder(folder: string, template: string): void {
  refuseTaken([folder]);
  copyTemplate(template, folder);
  if (!existsSync(join(folder, "README.md"))) {
    copyTemplate("problem", folder, /^README/);
    copyTemplate("fixtures", folder);
  }
  const next = ourCommand(["verify", folderOperand(folder), "--update"]);
  print(`${labels().madeFolder(visible(folder))}\n  ${next}`);
}

function createInSuite(name: string, suite: string | undefined): void {
  const root = suite ?? ".";
  const problem = join(root, "problems", name);
  const fixtures = join(root, "fixtures", name);
  refuseTaken([problem, fixtures]);
  copyTemplate("problem", problem);
  copyTemplate("fixtures", fixtures);
  // Git for Windows would otherwise change the answers' line ends.
  const attributes = join(root, ".gitattributes");
  if (!existsSync(attributes)) writeWhole(attributes, "fixtures/** -text\n");
  const next = ourCommand(["verify", name, ...(suite === undefined ? [] : ["--suite", suite])]);
  print(`${labels().made(visible(problem), visible(fixtures))}\n  ${next}`);
}

function refuseTaken(folders: string[]): void {
  const taken = folders.find(existsSync);
  if (taken) throw new UserError(`${taken} exists already`);
}

function copyTemplate(part: string, target: string, only = /./): void {
  const template = join(PACKAGE_ROOT, "harness/template", part);
  const files = filesUnder(template).filter((file) => only.test(file));
  for (const file of files) writeWhole(join(target, file), readFileSync(join(template, file)));
}
