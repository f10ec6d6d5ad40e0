import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { commandLabels as labels } from "../report/labels/commands.ts";
import { print } from "../report/terminal/output.ts";
import { UserError } from "../system/errors.ts";
import { filesUnder, writeWhole } from "../system/files.ts";
import { PACKAGE_ROOT } from "../system/paths.ts";
import { visible } from "../text/visible.ts";
import { folderOperand, ourCommand } from "./program.ts";

export async function create(typed: string, options: { suite?: string; language?: string }): Promise<number> {
  const { suite, language } = options;
  const name = typed.normalize("NFC");
  if (!/^[\p{L}\p{N}][\p{L}\p{N}_-]{0,63}$/u.test(name)) {
    throw new UserError(`"${name}" cannot name a problem: use up to 64 letters, digits, hyphens and underscores`);
  }
  if (language) createFolder(join(suite ?? ".", name), language);
  else createInSuite(name, suite);
  return 0;
}

/** The statements and the cases are those of the suite's template. Only the programs and the settings differ. */
function createFolder(folder: string, language: string): void {
  refuseTaken([folder]);
  copyTemplate("problem", folder, /^README/);
  copyTemplate("fixtures", folder);
  copyTemplate(language, folder);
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
