import { existsSync } from "node:fs";
import { basename, dirname, isAbsolute, resolve } from "node:path";
import { knownExtensions, languageUnder } from "../language/languages.ts";
import { type LanguageSettings, shellOperatorIn } from "../language/settings.ts";
import { Refusal } from "../message/message.ts";
import { splitWords } from "../system/command-line.ts";
import { UserError } from "../system/errors.ts";
import { isFile, isFolder } from "../system/files.ts";
import { executableAt, findTool, installationOf, readFirstBytes } from "../system/tools.ts";

// Programs that need no build of ours.

export interface CommandSubmission {
  kind: "command";
  label: string;
  /** The files and folders that the command names. */
  paths: string[];
  command: string[];
  mounts: string[];
}

/**
 * The program of `--command`. Each case starts in an empty folder, so words that name files here are made absolute.
 * The `program` file, if there is one, takes the place of `{}`, or else goes last.
 */
export function openCommand(text: string, program?: string): CommandSubmission {
  if (program !== undefined && !existsSync(program)) throw new Refusal({ code: "no-such-program", path: program });
  const [name, ...words] = splitWords(text, "--command");
  if (!name) throw new UserError("--command is empty");
  const operator = shellOperatorIn(text, "--command");
  if (operator) throw new UserError(`--command is not run by a shell, so ${operator} means nothing: use sh -c '…'`);
  if (program === undefined && words.includes("{}")) throw new UserError("--command has {} but no program was given");
  if (program !== undefined && !words.includes("{}")) words.push("{}");
  const tool = /[\\/]/.test(name) ? executableAt(name) : findTool([name]);
  if (!tool) throw new UserError(`--command: ${name} is not an installed or executable program`);
  const isPath = (word: string, index: number): boolean =>
    isFile(word) || (isFolder(word) && (/[./]/.test(word) || /^--?c(p|lass-?path)$/.test(words[index - 1] ?? "")));
  const args = words.map((word, index) => {
    if (word === "{}") return resolve(program ?? "");
    return isPath(word, index) ? resolve(word) : word;
  });
  const paths = [tool, ...args.filter((word) => isAbsolute(word) && existsSync(word))];
  const mounts = paths.flatMap((path) => (basename(dirname(path)) === "bin" ? installationOf(path) : path));
  return { label: program ?? text, paths, kind: "command", command: [tool, ...args], mounts };
}

export function openExecutable(path: string, languageSettings: LanguageSettings): CommandSubmission {
  const start = readFirstBytes(path);
  const refuse = (reason: string): UserError => new UserError(`cannot run ${path}: ${reason}`);
  if (process.platform === "linux" && start.startsWith("MZ")) throw refuse("it is a Windows program; give its source");
  const runnable = start.startsWith("#!") || start.startsWith("\x7fELF");
  if (!runnable && (process.platform === "linux" || !executableAt(path))) {
    const better = path.replace(/\.txt$/i, "");
    if (languageUnder(languageSettings, better)) throw new Refusal({ code: "saved-as-text", path, better });
    throw new Refusal({ code: "not-a-program", path, extensions: knownExtensions(languageSettings) });
  }
  if (/^#!.*\r/.test(start)) throw refuse("its #! line ends in a carriage return; save it with LF line ends");
  if (!executableAt(path)) throw refuse("it is not marked as executable (chmod +x)");
  const paths = [resolve(path)];
  return { kind: "command", label: path, paths, command: paths, mounts: paths };
}
