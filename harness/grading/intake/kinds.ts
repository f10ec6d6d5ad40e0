import { posix } from "node:path";
import { stemOf } from "../../system/paths.ts";

// What a file that is no source may be, going by its name.

const ARCHIVE = /\.(zipx?|rar|7z|tar|t?[gx]z|t?bz2?|t?zst|lz(ma|4)?|z|cab|arj|ace|iso|dmg|jar)$/i;

const INERT_EXTENSIONS = {
  documents: "pdf md txt rst doc docx odt rtf tex ppt pptx odp xls xlsx ods html htm css",
  pictures: "png jpg jpeg gif bmp svg ico webp heic mp4 mov",
  data: "in out ans sol expected dat csv tsv log json xml yml yaml toml ini cfg properties lock",
  headers: "h hpp hh inc tpp",
  built: "exe dll so o obj a lib pdb ilk gch d class pyc cache map",
  projects: "cbp layout depend dev win sln csproj vcxproj filters user iml gradle cmake mk mf code-workspace",
};
const INERT = new Set(Object.values(INERT_EXTENSIONS).flatMap((list) => list.split(" ")));
const INERT_NAME = /^(makefile|readme|leia-?me|licen[cs]e|dockerfile)$/i;

export function isArchive(path: string): boolean {
  return ARCHIVE.test(path);
}

export function isDocument(path: string): boolean {
  const isKind = (kind: "documents" | "pictures"): boolean => isOf(INERT_EXTENSIONS[kind], path);
  return (isKind("documents") || isKind("pictures")) && !INERT_NAME.test(stemOf(path));
}

/** Such as the cases that a student tried a program on. */
export function isTestData(path: string): boolean {
  return isOf(INERT_EXTENSIONS.data, path);
}

function isOf(extensions: string, path: string): boolean {
  return extensions.split(" ").includes(posix.extname(path).slice(1).toLowerCase());
}

/**
 * Whether it is known to hold no program. Anything else may hold one that we cannot see: an archive of any kind, a
 * notebook, or a source in a language that we lack.
 */
export function isInert(path: string): boolean {
  const { base, ext } = posix.parse(path);
  return INERT.has(ext.slice(1).toLowerCase()) || INERT_NAME.test(base);
}
