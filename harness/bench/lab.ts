import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { DEFAULT_LIMITS } from "../problem/model.ts";
import { writeWhole } from "../system/files.ts";
import { isWrong, madeUpProgram } from "./diagnosis.ts";
import { writeCases } from "./harness.ts";
import { type Job, measure, type Row, timeRow } from "./measure.ts";

const STUDENTS = 36;
const EXERCISES = 10;
const CASES = 4;

/** A real lab's programs must not run with the user's rights, so the whole baseline goes in one sandbox. */
const ONE_SANDBOX = 'bwrap --unshare-all --ro-bind / / --dev /dev --tmpfs /tmp --bind "$PWD" "$PWD" --chdir "$PWD"';

/**
 * A lab of C exercises, which is made up unless `realLab` names a folder. That holds `assignment/assignment.json`,
 * `assignment/<exercise>/*.in` and `class/<student>/<exercise>.c`. A real lab is timed once.
 */
export async function lab(folder: string, realLab: string | undefined): Promise<Row[]> {
  const home = join(folder, "lab");
  if (realLab) cpSync(realLab, home, { recursive: true });
  const hasRightScores = realLab
    ? ":"
    : `[ $(tr -s ',\\r' '\\n' <out-lab/grades.csv | grep -cx 1) = ${writeLab(home)} ]`;
  const grade = (flag: string, isCold: boolean): Job => ({
    prepare: isCold ? "rm -rf out-lab cache" : ":",
    // The status is 1 when a student needs review.
    command: `sh -c 'judge grade lab/assignment lab/class --out out-lab --jobs 2 ${flag} || [ $? = 1 ]'`,
    check: `grep -q '; ${isCold ? "[1-9][0-9]*" : 0} programs judged' stdout; ${hasRightScores}`,
  });

  const settings = JSON.parse(readFileSync(join(home, "assignment/assignment.json"), "utf8"));
  const flags = settings.languages?.c?.flags ?? "-std=gnu17 -O2 -w";
  const seconds = Math.ceil(settings.timeLimit ?? DEFAULT_LIMITS.timeLimit);
  const eachProgram = `echo; gcc ${flags} "$0" -o "$0.bin" -lm || exit 0; ulimit -t ${seconds}; ulimit -f 16384; name=\${0##*/}
    for c in "lab/assignment/\${name%.c}"/*.in; do "$0.bin" <"$c" >"$0.out"; done; :`;
  const { baseline, bare, explained, again } = await measure(folder, realLab ? 1 : 3, {
    baseline: {
      prepare: "rm -rf copy-lab; cp -r lab/class copy-lab; ls copy-lab/*/*.c >list",
      command: `${ONE_SANDBOX} xargs -a list -d '\\n' -P2 -n1 sh -c '${eachProgram}' 2>/dev/null`,
      check:
        "[ $(wc -l <stdout) = $(wc -l <list) ]; [ $(ls copy-lab/*/*.bin | wc -l) = $(ls copy-lab/*/*.out | wc -l) ]; ls copy-lab/*/*.out",
    },
    bare: grade("--no-diagnosis", true),
    explained: grade("", true),
    again: grade("", false),
  });
  return [
    timeRow("grade, a lab, --no-diagnosis", bare, "gcc and xargs -P2", baseline, 1.25),
    timeRow("grade, a lab", explained, "gcc and xargs -P2", baseline, 1.6),
    timeRow("grade the lab again", again, "the first time", explained, 0.05),
  ];
}

/** Every seventh program is not sent. Returns how many of the others are right. */
function writeLab(home: string): number {
  writeCases(home, CASES);
  writeWhole(join(home, "assignment/assignment.json"), "{}");
  let right = 0;
  for (let exercise = 0; exercise < EXERCISES; exercise++) {
    cpSync(join(home, `cases${CASES}`), join(home, `assignment/ex${exercise}`), { recursive: true });
    for (let student = 0; student < STUDENTS; student++) {
      const index = exercise * STUDENTS + ((student + exercise) % STUDENTS);
      if (index % 7 === 0) continue;
      writeWhole(join(home, `class/student${student}/ex${exercise}.c`), madeUpProgram(index));
      if (!isWrong(index)) right++;
    }
  }
  return right;
}
