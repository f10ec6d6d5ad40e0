import type { Assignment, Exercise } from "../../problem/assignment.ts";
import { remember } from "../../system/collections.ts";
import type { Item } from "../../system/zip.ts";
import { programOf, type Sent } from "./attempts.ts";
import { type EntryOverrides, type Lab, labOf } from "./lab.ts";
import { type EntryRules, type Found, openFiles, orReview, type Unfound } from "./program.ts";

/** What one student sent for each exercise, in their order. */
export interface StudentPrograms {
  programs: { exercise: Exercise; found: Found }[];
  strays: string[];
}

const NO_RULINGS: EntryOverrides = { named: new Map(), dismissed: false };

/** Each attempt's files are unpacked once, however many exercises there are. */
export async function findPrograms(
  handin: Sent,
  { exercises, isSingle }: Pick<Assignment, "exercises" | "isSingle">,
  { entry, ignore }: Pick<EntryRules, "entry" | "ignore">,
  rulings = NO_RULINGS,
): Promise<StudentPrograms> {
  const labs = new Map<Item[], Promise<Lab | Unfound>>();
  const languages = Object.assign({}, ...exercises.map(({ problem }) => problem.languageSettings?.languages));
  const labIn = (items: Item[]): Promise<Lab | Unfound> =>
    remember(labs, items, async () => {
      const files = await openFiles(items, { ignore, course: { languages } });
      return "status" in files ? files : orReview(() => labOf(files, exercises, rulings));
    });

  const programs: StudentPrograms["programs"] = [];
  for (const exercise of exercises) {
    const findIn = async (items: Item[]): Promise<Found> => {
      const lab = await labIn(items);
      return "status" in lab ? lab : orReview(() => lab.programFor(exercise));
    };
    const rules = { entry, ignore, named: rulings.named.get(exercise), course: exercise.problem.languageSettings };
    programs.push({ exercise, found: await programOf(handin, rules, isSingle ? undefined : findIn) });
  }
  const latest = await labs.get(handin.items);
  return { programs, strays: latest && "strays" in latest ? latest.strays : [] };
}
