import { languageOf } from "../../../language/languages.ts";
import { groupBy } from "../../../system/collections.ts";
import { contents, sharedPrefix, type TopLevelEntry } from "../top.ts";
import type { Upload } from "../upload.ts";

/** A file or a folder for each student. Git clones whose names start alike are GitHub Classroom's. */
export function clonesOrByHand(tops: TopLevelEntry[]): Upload[] {
  const clones = tops.filter(({ isClone }) => isClone).map(({ name }) => name);
  const assignment = sharedPrefix(clones, "-");
  return groupBy(tops, ownerOf).map((own): Upload => {
    const name = ownerOf(own[0] as TopLevelEntry);
    const items = own.flatMap((top) => contents(top));
    const login = assignment && name.startsWith(assignment) && !own[0]?.file ? name.slice(assignment.length) : "";
    if (login) return { layout: "GitHub Classroom", name: login, id: login, login, late: false, items };
    return { layout: "by hand", name, id: null, late: false, items };
  });
}

/** A file's name without its extension, which has two parts in `ana.tar.xz` and `ana.py.txt`. */
function ownerOf({ name, file }: TopLevelEntry): string {
  if (!file) return name;
  const stem = (text: string): string => text.replace(/(?<=.)\.[\w+]+$/, "");
  const hasTwoParts = /\.tar\.\w+$/i.test(name) || (/\.txt$/i.test(name) && languageOf(stem(name)));
  return hasTwoParts ? stem(stem(name)) : stem(name);
}
