import { join } from "node:path";
import { writeWhole } from "../system/files.ts";
import { writeCases } from "./harness.ts";
import { type Job, measure, type Row, timeRow } from "./measure.ts";

const RIGHT = 'scanf("%d %d", &a, &b); printf("%d\\n", a + b);';
/** A wrong sum, a prompt, a variable with no value, a crash, and a line too many. */
const WRONG = [
  'scanf("%d %d", &a, &b); printf("%d\\n", a - b);',
  'printf("Digite: "); scanf("%d %d", &a, &b); printf("%d\\n", a + b);',
  'int v[2]; scanf("%d %d", &a, &b); v[a > b] += a + b + 1; printf("%d\\n", v[0]);',
  'scanf("%d %d", a, b); printf("%d\\n", a + b);',
  'scanf("%d %d", &a, &b); printf("%d\\nFim\\n", a + b);',
];

export function isWrong(index: number): boolean {
  return index % 4 === 0;
}

/** A C program that should add two numbers. Each index gives a different one. */
export function madeUpProgram(index: number): string {
  const body = isWrong(index) ? WRONG[(index / 4) % WRONG.length] : RIGHT;
  return `#include <stdio.h>\nint student = ${index};\nint main(void) {\n  int a = 0, b = 0;\n  ${body}\n}\n`;
}

/** A made-up class of 100 C programs. */
export async function diagnosis(folder: string): Promise<Row[]> {
  writeCases(folder, 20);
  for (let student = 0; student < 100; student++) {
    writeWhole(join(folder, `class-c/student${student}.c`), madeUpProgram(student));
  }
  const grade = (flag: string): Job => ({
    prepare: "rm -rf out-c cache",
    command: `judge grade ./cases20 class-c --out out-c --jobs 2 ${flag}`,
    check: "[ $(grep -c ,graded,100, out-c/grades.csv) = 75 ]",
  });
  const eachProgram = 'gcc -std=gnu17 -O2 -w "$0" -o "$0.bin" -lm; for c in cases20/*.in; do "$0.bin" <"$c"; done; :';
  const { bare, explained, baseline } = await measure(folder, 3, {
    bare: grade("--no-diagnosis"),
    explained: grade(""),
    baseline: {
      prepare: "rm -rf copy-c; cp -r class-c copy-c; ls copy-c/*.c >list",
      command: `xargs -a list -P2 -n1 sh -c '${eachProgram}' 2>/dev/null`,
      check: "[ $(wc -l <stdout) = 2000 ]",
    },
  });
  return [
    timeRow("grade, 100 C programs, --no-diagnosis", bare, "gcc and xargs -P2", baseline),
    timeRow("grade, 100 C programs", explained, "--no-diagnosis", bare, 2),
  ];
}
