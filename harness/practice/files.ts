// The student's files: reading those that are chosen, saving one, and keeping drafts in the browser.
import { posix } from "node:path";
import type { SourceTexts } from "../language/language.ts";
import { closest } from "../problem/naming.ts";
import { practiceLabels as labels } from "../report/labels/practice.ts";
import { onlyOne } from "../system/collections.ts";
import { UserError } from "../system/errors.ts";
import { decodeSaved } from "../text/saved.ts";
import type { Sources } from "./model.ts";

/** What the page keeps of one exercise. */
export interface Draft extends Sources {
  /** How the last check of these very texts went. */
  outcome?: { passed: number; total: number; isRight: boolean };
}

const MAX_FILE_KB = 256;
const IMPORT = /^[ \t]*(?:import |from |#[ \t]*include[ \t]*").*/gm;

export function decodeFile(bytes: Uint8Array): string {
  return decodeSaved(bytes, (part, encoding) => new TextDecoder(encoding).decode(part));
}

/** The texts of the chosen files, by their names. Windows hides the `.txt` that Notepad adds to a name. */
export async function readChosen(files: File[], extensions: string[]): Promise<Map<string, string>> {
  const texts = new Map<string, string>();
  for (const file of files) {
    const name = file.name.replace(/(?<=\.\w+)\.txt$/i, "").replace(/\.\w+$/, (extension) => extension.toLowerCase());
    if (!extensions.some((each) => name.endsWith(each))) throw new UserError(labels().notSource(file.name, extensions));
    if (file.size > MAX_FILE_KB * 1024) throw new UserError(labels().tooLarge(file.name, MAX_FILE_KB));
    texts.set(name, decodeFile(new Uint8Array(await file.arrayBuffer())));
  }
  return texts;
}

/** The exercise that asks for this file, or else the one that it is named for, if there is just one. */
export function exerciseNamedBy<Exercise extends { name: string; fileName?: string }>(
  name: string,
  exercises: Exercise[],
): Exercise | undefined {
  const asking = exercises.filter(({ fileName }) => fileName?.toLowerCase() === name.toLowerCase());
  return onlyOne(asking) ?? onlyOne(closest(posix.parse(name).name, exercises));
}

/**
 * A draft with the chosen files in it. The one that no other file imports replaces the entry. The others join the draft,
 * and so does a new version of one of its helpers.
 */
export function withChosen({ entry, texts }: Sources, chosen: SourceTexts, entryExtension: string): Sources {
  const all = new Map([...texts, ...chosen]);
  const isHelper = (name: string): boolean =>
    (name !== entry && texts.has(name)) || isImported(name, chosen.size > 1 ? chosen : texts);
  const entries = [...chosen.keys()].filter((name) => name.endsWith(entryExtension) && !isHelper(name));
  const newEntry = entries.find((name) => /\bmain\s*\(|__main__/.test(chosen.get(name) ?? "")) ?? entries[0] ?? entry;
  if (!chosen.has(entry) && newEntry !== entry) all.delete(entry);
  return { entry: newEntry, texts: new Map([[newEntry, all.get(newEntry) ?? ""], ...all]) };
}

/** Whether another of these files names this one in an import or an `#include`. */
export function isImported(name: string, texts: SourceTexts): boolean {
  const imports = [...texts].flatMap(([other, text]) => (other === name ? [] : (text.match(IMPORT) ?? [])));
  return imports.some((line) => line.split(/[^\p{L}\d_-]+/u).includes(posix.parse(name).name));
}

export function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
}

/**
 * Resolves when storage is safe to use. Chromium silently cuts a file's page off from storage if the page uses it before
 * the browser's main process knows of the page. Any answer from that process shows that it does.
 */
export async function storageReady(): Promise<void> {
  await navigator.storage?.persisted().catch(() => {});
}

export function loadDraft(key: string): Draft | undefined {
  try {
    const stored = JSON.parse(localStorage.getItem(key) ?? "");
    return { ...stored, texts: new Map(stored.texts) };
  } catch {
    return undefined;
  }
}

/** Returns false where the browser refuses storage, as in a sandboxed frame. Without a draft, it only finds that out. */
export function storeDraft(key: string, draft?: Draft): boolean {
  try {
    localStorage.setItem(key, draft ? JSON.stringify({ ...draft, texts: [...draft.texts] }) : "");
    return true;
  } catch {
    return false;
  }
}
