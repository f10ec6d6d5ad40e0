import { posix } from "node:path";

/** The words of a text (its runs of letters, digits and underscores), in lower case. */
export function wordsIn(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{N}_]+/gu) ?? [];
}

/** The paths in a dependency file, the rule for make in which a compiler lists what it has read. */
export function prerequisitesIn(rule: string): string[] {
  const words = rule.match(/(?:\\[ #]|\S)+/g) ?? [];
  return words.map((word) => posix.normalize(word.replace(/\\([ #])|\$(\$)/g, "$1$2")));
}
