// Problems as the browser extension Competitive Companion sends them.
import { lstatSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import * as v from "valibot";
import { UserError } from "../system/errors.ts";
import { isFile, writeWhole } from "../system/files.ts";
import { folded } from "../text/names.ts";
import { CEILINGS, type Settings } from "./settings.ts";

/** The extension posts every problem to all of these. */
export const COMPANION_PORTS = [1327, 4244, 6174, 10042, 10043, 10045, 27121];

const MAX_SAMPLES = 1000;
/** At four bytes a character, a name still fits a file system's 255 bytes. */
const MAX_NAME_CHARACTERS = 60;
const WINDOWS_DEVICE = /^(con|prn|aux|nul|(com|lpt)\p{N})$/u;

const STREAM = v.nullish(v.object({ type: v.string() }));
const TASK = v.object({
  name: v.string(),
  interactive: v.nullish(v.boolean()),
  /** Milliseconds. A limit that the extension could not read on the page comes as null. */
  timeLimit: v.nullish(v.number()),
  memoryLimit: v.nullish(v.number()),
  tests: v.pipe(v.array(v.object({ input: v.string(), output: v.string() })), v.maxLength(MAX_SAMPLES)),
  input: STREAM,
  output: STREAM,
  batch: v.nullish(v.object({ id: v.string(), size: v.number() })),
});

type Task = v.InferOutput<typeof TASK>;

export interface SavedTask {
  title: string;
  folder: string;
  samples: number;
  /** False if the folder had this very problem already. */
  isNew: boolean;
  isInteractive: boolean;
  /** The problem's online judge wants named files, in place of stdin or stdout. */
  usesFiles: boolean;
  /** The problems that one click sends, such as a whole contest, come one by one with the same batch. */
  batch: Task["batch"];
}

/** Saves a problem in a new folder under `root`. A name that is taken gets a number, so nothing is overwritten. */
export function saveTask(root: string, json: unknown): SavedTask {
  const task = parseTask(json);
  const files = filesOf(task);
  const name = folderName(task.name);
  const exists = (folder: string): boolean => lstatSync(folder, { throwIfNoEntry: false }) !== undefined;
  const holdsTask = (folder: string): boolean =>
    [...files].every(([file, text]) => isFile(join(folder, file)) && readFileSync(join(folder, file)).equals(text));
  let folder = join(root, name);
  for (let number = 2; exists(folder) && !holdsTask(folder); number++) folder = join(root, `${name}-${number}`);

  const isNew = !exists(folder);
  if (isNew) {
    mkdirSync(root, { recursive: true });
    // Without `recursive`, mkdir fails if another listener has just taken the name.
    mkdirSync(folder);
    for (const [file, text] of files) writeWhole(join(folder, file), text);
  }
  const usesFiles = (task.input?.type ?? "stdin") !== "stdin" || (task.output?.type ?? "stdout") !== "stdout";
  const { name: title, tests, interactive, batch } = task;
  return { title, folder, samples: tests.length, isNew, isInteractive: Boolean(interactive), usesFiles, batch };
}

function parseTask(json: unknown): Task {
  const parsed = v.safeParse(TASK, json, { abortEarly: true });
  if (parsed.success) return parsed.output;
  const [issue] = parsed.issues;
  throw new UserError(`it is not a problem: expected ${issue.expected} for ${v.getDotPath(issue) ?? "the whole"}`);
}

function filesOf({ name, timeLimit, memoryLimit, tests }: Task): Map<string, Buffer> {
  const clamp = (value: number, most: number): number | undefined => (value > 0 ? Math.min(value, most) : undefined);
  const settings: Settings = {
    version: 1,
    title: name,
    timeLimit: clamp((timeLimit ?? 0) / 1000, CEILINGS.timeLimit),
    memoryLimit: clamp(memoryLimit ?? 0, CEILINGS.memoryLimit),
  };
  const files = new Map<string, Buffer>([["problem.json", Buffer.from(`${JSON.stringify(settings, null, 2)}\n`)]]);
  for (const [index, { input, output }] of tests.entries()) {
    files.set(`sample/${index + 1}.in`, Buffer.from(input));
    files.set(`sample/${index + 1}.out`, Buffer.from(output));
  }
  return files;
}

/** Letters and digits of any script, joined by hyphens: a name that every file system and shell takes as it is. */
function folderName(title: string): string {
  const words = folded(title.slice(0, 1000)).match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu) ?? ["problem"];
  const name = [...words.join("-")].slice(0, MAX_NAME_CHARACTERS).join("").replace(/-$/, "");
  return WINDOWS_DEVICE.test(name) ? `${name}-problem` : name;
}
