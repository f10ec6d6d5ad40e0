import { readFileSync } from "node:fs";
import { parse } from "yaml";
import { messageOf, UserError } from "../../system/errors.ts";
import { isFile } from "../../system/files.ts";
import { decodeText } from "../../text/decode.ts";

export type Yaml = Record<string, unknown>;

/** A package may give several words as a list or as one string. */
export function wordsOf(value: unknown): string[] {
  if (Array.isArray(value)) return value.map(String);
  return value === undefined || value === null ? [] : (String(value).match(/\S+/g) ?? []);
}

export function readYaml(file: string): Yaml {
  try {
    return parse(readText(file), { logLevel: "error" }) ?? {};
  } catch (error) {
    throw new UserError(`${file} is not valid YAML: ${messageOf(error).split("\n")[0]}`);
  }
}

/** A file that is not there reads as empty. */
export function readText(file: string): string {
  return isFile(file) ? decodeText(readFileSync(file)) : "";
}

export function isLegacyFormat(config: Yaml): boolean {
  return String(config.problem_format_version ?? "legacy").startsWith("legacy");
}

export function unsupported(folder: string, feature: string): UserError {
  return new UserError(`${folder} is a Kattis package that needs ${feature}, which this judge lacks`);
}
