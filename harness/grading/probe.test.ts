import * as fc from "fast-check";
import { expect, test } from "vitest";
import { workspace } from "../testing/cli.ts";
import { grade } from "../testing/grade.ts";
import { chooseCover } from "./assess.ts";

const program = (expression) => `const n = Number(require("fs").readFileSync(0)); console.log(String(${expression}));`;

test("a program with full marks that fails generated inputs is flagged, and the saved cases then catch it", async () => {
  const w = workspace({
    "c/1.in": "1\n",
    "c/1.out": "2\n",
    "c/problem.json": '{ "solution": "ref", "generator": "gen" }',
    "c/ref": "#!/bin/sh\nread n; echo $((2 * n))\n",
    "c/gen": "#!/bin/sh\necho $((101 - $2))\n",
    "class/ana.js": program("2 * n"),
    "class/bia.js": program("n === 100 ? 0 : 2 * n"),
    "class/rui.js": program("n === 100 || n === 76 ? 0 : 2 * n"),
  });
  const options = { out: "c/out" };
  await grade(w, [], options);
  const { students, exposing, judged } = await grade(w, ["--probe", "5"], options);
  expect(students.map(({ score, flags }) => [score, flags])).toEqual([
    [100, []],
    [100, ["fails-generated"]],
    [100, ["fails-generated"]],
  ]);
  expect([exposing.map((each) => each.students), judged]).toEqual([[["bia", "rui"]], 0]);
  const { file } = exposing[0];
  expect(w.read("c/out/index.html")).toMatch(/new-cases\/.*<pre>\n100<.*<pre>\n200<.*>bia<.*>rui</s);
  w.write({ "c/new.in": w.read(`c/out/${file}`), "c/new.out": w.read(`c/out/${file.replace(/in$/, "out")}`) });
  expect((await grade(w, [], options)).students.map(({ score }) => score)).toEqual([100, 50, 50]);
});

test("property: the chosen inputs expose everybody who fails one, and none of them is spare", () => {
  fc.assert(
    fc.property(fc.array(fc.uniqueArray(fc.nat(6))), (failures) => {
      const cover = chooseCover(new Map(failures.map((indices, student) => [String(student), indices])));
      const exposed = (inputs) => new Set(inputs.flatMap(([, students]) => students)).size;
      expect(exposed(cover)).toBe(failures.filter((indices) => indices.length > 0).length);
      for (const index of cover.keys()) expect(exposed(cover.toSpliced(index, 1))).toBeLessThan(exposed(cover));
    }),
  );
});

test.each(["2", " 2 \r\n\r\n"])(
  "a hidden input saved as %j is never the student's small failing input",
  async (input) => {
    const w = workspace({
      "c/1.in": input,
      "c/1.out": "4\n",
      "c/problem.json": '{ "solution": "ref", "generator": "gen" }',
      "c/ref": "#!/bin/sh\nread n; echo $((2 * n))\n",
      "c/gen": '#!/bin/sh\nif [ "$2" -eq 1 ]; then echo 2; else echo 33; fi\n',
      "class/ana.js": program("0"),
    });
    await grade(w);
    expect(w.read("out/feedback/ana.html")).toMatch(/<pre>\s*33\s*<\/pre>/);
  },
);
