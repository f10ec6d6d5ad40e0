import { posix } from "node:path";

/** The paths in a dependency file, the rule for make in which a compiler lists what it has read. */
export function prerequisitesIn(rule: string): string[] {
  const words = rule.match(/(?:\\[ #]|\S)+/g) ?? [];
  return words.map((word) => posix.normalize(word.replace(/\\([ #])|\$(\$)/g, "$1$2")));
}
