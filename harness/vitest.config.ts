import { randomInt } from "node:crypto";
import { availableParallelism } from "node:os";
import { relative } from "node:path";
import { fileURLToPath } from "node:url";
import picomatch from "picomatch";
import { defaultExclude, defineConfig } from "vitest/config";
import { BaseSequencer, type Reporter, type TestSpecification } from "vitest/node";

const ROOT = fileURLToPath(new URL("..", import.meta.url));

/** This file needs Wine, and takes minutes. */
const WINDOWS = ["harness/windows.test.ts"];

/** These files are slow, and show that what users install, store and submit works on a version of Node. */
const SLOW_ON_EVERY_NODE = ["harness/{install,release}.test.ts", "harness/cli/bundle.test.ts"];

/** Each of these files takes about a quarter of a minute of CPU time, or more. A file that is in no list belongs to the quick set. */
const SLOW = [
  "harness/cli/{assignment,calls,contest,export,grade,looser,new,regrade,stress,user-programs,verify}.test.ts",
  "harness/diagnose/{authoring,mistakes,findings/{advice,call-slips,findings}}.test.ts",
  "harness/export/{export,one-file/one-file}.test.ts",
  "harness/review/*.test.ts",
  "harness/grading/{probe,regrade}.test.ts",
  "harness/judge/{interactive,source-rules}.test.ts",
  "harness/language/diagnostics/{java,python}.test.ts",
  "harness/launch/{converse,running,sharing}.test.ts",
  "harness/practice/*.test.ts",
  "harness/program/{building,habits,include,language-settings,projects,readings}.test.ts",
  "harness/report/{locale,student/feedback-page,teacher/{class-page,pages}}.test.ts",
];

/** The files that each `--mode` leaves out. A plain `npm test` has the mode "test". */
const LEFT_OUT: Record<string, string[]> = {
  test: [...WINDOWS, ...SLOW_ON_EVERY_NODE, ...SLOW],
  "second-node": [...WINDOWS, ...SLOW],
  all: WINDOWS,
  long: WINDOWS,
  "all-and-windows": [],
};

/** The default reporter only counts what this machine could not test. */
const NAME_THE_SKIPPED: Reporter = {
  onTestRunEnd(modules) {
    const skipped = modules.flatMap((module) => [...module.children.allTests("skipped")]);
    for (const { fullName } of skipped) console.log(` ↓ skipped: ${fullName}`);
  },
};

/** Starts the slow files first, so that a run does not end with one of them on one core and the other cores idle. */
class SlowFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const lists = [WINDOWS, SLOW, SLOW_ON_EVERY_NODE, "**"].map((globs) => picomatch(globs));
    const rank = (file: TestSpecification): number => lists.findIndex((has) => has(relative(ROOT, file.moduleId)));
    return (await super.sort(files)).sort((a, b) => rank(a) - rank(b));
  }
}

export default defineConfig(({ mode }) => {
  const leftOut = LEFT_OUT[mode];
  if (!leftOut) throw new Error(`unknown mode "${mode}": the modes are ${Object.keys(LEFT_OUT).join(", ")}`);
  if (mode === "test") console.log("The slow files are left out. `npm run test:all` runs them too.");
  const long = mode === "long";
  const seed = process.env.PROPERTY_SEED ?? String(long ? randomInt(2 ** 31) : 2026);
  if (long) console.log(`PROPERTY_SEED=${seed}`);
  return {
    test: {
      root: ROOT,
      include: ["{harness,problems}/**/*.test.ts"],
      exclude: [...defaultExclude, ...leftOut],
      reporters: long ? ["default"] : [NAME_THE_SKIPPED, "default"],
      globalSetup: ["harness/testing/setup.ts"],
      setupFiles: ["harness/testing/properties.ts"],
      sequence: { sequencer: SlowFirst },
      // Most tests wait for processes of their own, so every core can take a file.
      maxWorkers: availableParallelism(),
      env: { PROPERTY_SEED: seed, PROPERTY_RUNS: process.env.PROPERTY_RUNS ?? (long ? "10000" : "200") },
      // These only end a hung test: no test asserts on speed.
      testTimeout: long ? 3_600_000 : 900_000,
      hookTimeout: 900_000,
    },
  };
});
