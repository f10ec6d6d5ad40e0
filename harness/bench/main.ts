// npm run bench [-- judging grading diagnosis lab review bundles practice] [--real-lab <dir>].
// It needs Linux, gcc, Python, GNU time, bubblewrap and Chromium.
import { mkdirSync, mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { print, progress, table } from "../report/terminal/output.ts";
import { PACKAGE_ROOT } from "../system/paths.ts";
import { findTool } from "../system/tools.ts";
import { bundles } from "./bundles.ts";
import { diagnosis } from "./diagnosis.ts";
import { grading, judging } from "./harness.ts";
import { lab } from "./lab.ts";
import type { Row } from "./measure.ts";
import { practice } from "./practice.ts";
import { review } from "./review.ts";

const { positionals: asked, values } = parseArgs({
  allowPositionals: true,
  options: { "real-lab": { type: "string" } },
});
const parts = Object.entries({ judging, grading, diagnosis, lab, review, bundles, practice }).filter(
  ([name]) => asked.length === 0 || asked.includes(name),
);
if (parts.length < asked.length)
  throw new Error("the parts are judging, grading, diagnosis, lab, review, bundles and practice");

await import("../make-dist.ts");
const folder = mkdtempSync(join(tmpdir(), "judge-bench-"));
try {
  // The command is put on the PATH as a link, as npm installs it.
  mkdirSync(join(folder, "bin"));
  symlinkSync(join(PACKAGE_ROOT, "harness/dist/cli.cjs"), join(folder, "bin/judge"));
  const rows: Row[] = [];
  for (const [name, part] of parts) {
    progress(`Timing ${name}`);
    rows.push(...(await part(folder, values["real-lab"])));
  }
  print(
    `Node ${process.versions.node}, ${availableParallelism()} cores${findTool(["oj"]) ? "" : "; oj is not on the PATH"}`,
  );
  const lines = rows.map(({ work, ours, baseline, ratio, maxRatio }) => [
    work,
    ours,
    baseline,
    ratio.toFixed(2),
    ...(maxRatio === undefined ? [] : [`≤ ${maxRatio}`, ratio <= maxRatio ? "met" : "missed"]),
  ]);
  print(table([["Work", "Ours", "Baseline", "Ratio", "Target"], ...lines]));
} finally {
  rmSync(folder, { recursive: true, force: true });
}
