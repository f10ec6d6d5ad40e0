import { join } from "node:path";
import { writeWhole } from "../system/files.ts";
import { type Review, startReview } from "../testing/review.ts";
import { cappedRow, median, type Row, shell, timed } from "./measure.ts";

const STUDENTS = 400;
const EXERCISES = 10;
const DECISIONS = 21;
const CAP_SECONDS = 0.2;

/** A right program, a wrong one and one that crashes, each of about a first-year exercise's length. */
const PROGRAMS = ["a + b", "a - b", "a // 0"].map(
  (value) =>
    `${"# A line that only makes the program longer.\n".repeat(25)}a, b = map(int, input().split())\nprint(${value})\n`,
);

/** The time from sending a decision to having the student's page with the new grade, the files to upload written. */
export async function review(folder: string): Promise<Row[]> {
  const root = join(folder, "review");
  writeClass(root);
  await shell(folder, "cd review; judge grade ./lab class --out out --gradebook sheet.csv --show '*/1'");
  const server = await startReview({ root });
  try {
    const override = await timeDecisions(server, async (student) => ["override", { student, adjust: "-1" }]);
    const comment = await timeDecisions(server, async (student) => {
      const source = await server.sourceOf(student, "ex1");
      return ["comment", { student, exercise: "ex1", source, line: "1", text: "Why?", points: "-0.1" }];
    });
    return Object.entries({ "an adjustment": override, "a comment": comment }).map(([name, seconds]) =>
      cappedRow(`review, ${name} in a class of ${STUDENTS}`, seconds, CAP_SECONDS),
    );
  } finally {
    await server.stop();
  }
}

/** The median, over one decision for each of several students. */
async function timeDecisions(
  server: Review,
  decisionFor: (student: string) => Promise<Parameters<Review["save"]>>,
): Promise<number> {
  const times: number[] = [];
  for (let id = 1; id <= DECISIONS; id++) {
    const student = `student-${id}`;
    const readGrade = async (): Promise<string | undefined> =>
      /<b>([\d.]+) \/ 100/.exec(await server.get(`review/${student}.html`))?.[1];
    const [before, decision] = [await readGrade(), await decisionFor(student)];
    const seconds = await timed(async () => {
      const { text } = await server.save(...decision);
      if ((await readGrade()) === before) throw new Error(`the grade of ${student} did not change: ${text}`);
    });
    times.push(seconds);
  }
  return median(times);
}

function writeClass(root: string): void {
  const rows = ["Identifier,Full name,Grade,Maximum grade,Feedback comments"];
  writeWhole(join(root, "lab/assignment.json"), "{}");
  for (let exercise = 1; exercise <= EXERCISES; exercise++) {
    for (const n of [1, 2, 3, 4]) {
      writeWhole(join(root, `lab/ex${exercise}/${n}.in`), `${n} ${exercise}\n`);
      writeWhole(join(root, `lab/ex${exercise}/${n}.out`), `${n + exercise}\n`);
    }
  }
  for (let id = 1; id <= STUDENTS; id++) {
    rows.push(`Participant ${id},Student,,100,`);
    for (let exercise = 1; exercise <= EXERCISES; exercise++) {
      const program = PROGRAMS[exercise === 1 ? 0 : (id + exercise) % PROGRAMS.length] as string;
      writeWhole(join(root, `class/Student_${id}_assignsubmission_file/ex${exercise}.py`), program);
    }
  }
  writeWhole(join(root, "sheet.csv"), `${rows.join("\n")}\n`);
}
