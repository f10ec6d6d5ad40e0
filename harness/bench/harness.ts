import { join } from "node:path";
import { PYTHON } from "../language/python.ts";
import { writeWhole } from "../system/files.ts";
import { findTool } from "../system/tools.ts";
import { type Job, measure, memoryRow, type Row, shell, timeRow } from "./measure.ts";

const SUM_IN_C =
  '#include <stdio.h>\nint main(void) { long a, b; if (scanf("%ld %ld", &a, &b) == 2) printf("%ld\\n", a + b); }\n';

export async function judging(folder: string): Promise<Row[]> {
  for (const size of [1, 500, 5000]) writeCases(folder, size);
  writeWhole(join(folder, "sum.c"), SUM_IN_C);
  await shell(folder, "gcc -O2 -o sum sum.c; judge test ./cases1 sum.c");
  const judge = (size: number): Job => ({
    command: `judge test ./cases${size} sum.c --jobs 2`,
    check: `grep -q 'AC.* ${size}/${size} cases' stdout`,
  });
  const hasOj = findTool(["oj"]) !== undefined;
  const { small, large, baseline, oj } = await measure(folder, 5, {
    small: judge(500),
    large: judge(5000),
    baseline: {
      prepare: "ls cases500/*.in >list",
      command: `xargs -a list -P2 -n1 sh -c 'exec ./sum <"$0"'`,
      check: "[ $(wc -l <stdout) = 500 ]",
    },
    ...(hasOj && {
      oj: { command: "oj test -j2 -d cases500 -c ./sum 2>&1", check: "grep -q 'test success: 500 cases' stdout" },
    }),
  } as Record<"small" | "large" | "baseline" | "oj", Job>);
  const { one, node } = await measure(folder, 31, {
    one: judge(1),
    node: { command: "node -e 0", check: "[ ! -s stdout ]" },
  });
  return [
    ...(hasOj ? [timeRow("test, 500 cases", small, "oj test -j2", oj)] : []),
    timeRow("test, 500 cases", small, "xargs -P2", baseline),
    timeRow("test, 5,000 cases", large, "500 cases", small, 10),
    memoryRow("test, 5,000 cases", large, "the cap", 200, 1),
    timeRow("test, one case", one, "node -e 0", node, 4),
  ];
}

export async function grading(folder: string): Promise<Row[]> {
  writeCases(folder, 20);
  for (const size of [100, 1000]) {
    for (let student = 0; student < size; student++) {
      const source = `a${student}, b = map(int, input().split())\nprint(a${student} + b)\n`;
      writeWhole(join(folder, `class${size}/student${student}.py`), source);
    }
  }
  const grade = (size: number, judged: number): Job => ({
    prepare: judged > 0 ? `rm -rf out${size}` : ":",
    command: `judge grade ./cases20 class${size} --out out${size} --jobs 2`,
    check: `grep -q '; ${judged} programs judged' stdout; [ $(grep -c ,graded,100, out${size}/grades.csv) = ${size} ]`,
  });
  const { first, again, baseline } = await measure(folder, 3, {
    first: grade(100, 100),
    again: grade(100, 0),
    baseline: {
      prepare: "for p in class100/*.py; do for c in cases20/*.in; do echo $p $c; done; done >list",
      // The real interpreter, as the harness uses: a version manager's shim would flatter us.
      command: `xargs -a list -P2 -n2 sh -c 'exec "${(await PYTHON.findToolchain())?.tool}" "$0" <"$1"'`,
      check: "[ $(wc -l <stdout) = 2000 ]",
    },
  });
  const { large } = await measure(folder, 1, { large: grade(1000, 1000) });
  return [
    timeRow("grade, 100 students", first, "xargs -P2", baseline, 2),
    timeRow("grade, 1,000 students", large, "100 students", first, 10),
    memoryRow("grade, 1,000 students", large, "the cap", 400, 1),
    timeRow("grade again", again, "the first time", first, 0.1),
  ];
}

export function writeCases(folder: string, size: number): void {
  for (let index = 0; index < size; index++) {
    writeWhole(join(folder, `cases${size}/${index}.in`), `${index} ${2 * index}\n`);
    writeWhole(join(folder, `cases${size}/${index}.out`), `${3 * index}\n`);
  }
}
