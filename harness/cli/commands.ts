// Every command with its operands and options. The types of the options are inferred from these declarations.
import { Command, Option } from "@commander-js/extra-typings";
import { PRACTICE_LANGUAGES } from "../practice/model.ts";
import { EXPORT_FORMATS } from "../problem/settings.ts";
import { TIME_EXAMPLE } from "../text/time.ts";
import {
  ASSIGNMENT,
  collect,
  integer,
  JSON_OUTPUT,
  judgingCommand,
  numeric,
  percentage,
  programCommand,
  SUITE,
  seed,
  time,
} from "./options.ts";

const NO_DIAGNOSIS = new Option("--no-diagnosis", "skip the extra builds and runs that look for a failure's cause");

export const LIST = new Command("list").description("show the problems").addOption(SUITE).addOption(JSON_OUTPUT);

export const RUN = new Command("run")
  .description("run a problem's own program on this terminal's input and output")
  .argument("<problem>")
  .argument("[args...]")
  .addOption(SUITE)
  .allowUnknownOption();

export const TEST = programCommand("test")
  .description("judge a program (default: ours) on a problem or a folder of cases (default: all problems)")
  .argument("[problem]")
  .argument("[program]")
  .option("--case <pattern>", "only the cases with this name, glob or part of a name", collect)
  .option("-v, --verbose", "list every case, explain every failure, and show what accepted cases wrote to stderr")
  .addOption(ASSIGNMENT)
  .addOption(NO_DIAGNOSIS)
  .option("--check-memory", "look for memory errors in a C or C++ program even if it is accepted")
  .option("--watch", "judge again on every save")
  .option("--junit <file>", "also write a JUnit report");

export const STRESS = programCommand("stress")
  .description("search generated inputs for one that a program fails, and shrink it")
  .argument("[problem]")
  .argument("[program]")
  .option("--seed <n>", "repeat a search (default: a new one)", seed)
  .option("--runs <n>", "inputs to try", integer(1, 1_000_000), 150)
  .option("--max-time <seconds>", "for searching and shrinking", numeric(0.1, 86_400), 60)
  .addOption(NO_DIAGNOSIS)
  .option("--save <dir>", "keep the find as a case in this folder");

export const VERIFY = judgingCommand("verify")
  .description("check a problem itself: fixtures, statements, right and wrong solutions")
  .argument("[problem]")
  .addOption(ASSIGNMENT)
  .option("--update", "write the answers from the problem's program, and show what changed")
  .option("--seed <n>", "for the generated inputs", seed, 1);

export const GRADE = judgingCommand("grade")
  .description("grade a zip or folder of submissions")
  .argument("<problem>")
  .argument("<class>")
  .requiredOption("--out <dir>", "the folder for grades, reports and feedback")
  .option("--max-score <n>", "the top of the grade scale", numeric(0.1, 1e6), 100)
  .addOption(ASSIGNMENT)
  .option("--due <time>", `when the work was due, on the course site's clock: "${TIME_EXAMPLE}"`, time)
  .option("--late-penalty <percent>", "of the earned score, for each day begun after that", percentage)
  .option("--excel", "write grades.csv for a Portuguese Excel")
  .option("--entry <glob>", "which file is the program, where there are several")
  .option("--ignore <glob>", "pass over these files, such as a tester that you handed out", collect)
  .option("--teams-assignment <name>", "which assignment to grade, where a Teams download has several")
  .option("--show <glob>", "make more cases visible in the feedback", collect)
  .option("--gradebook <csv>", "fill in a copy of this Moodle worksheet or Canvas gradebook")
  .option("--column <name>", "the gradebook's column to fill in")
  .addOption(
    new Option("--missing <grade>", "for those who sent nothing").choices(["zero", "blank"]).default("blank" as const),
  )
  .option("--probe <n>", "try each program with full marks on this many generated inputs", integer(1, 10_000))
  .addOption(NO_DIAGNOSIS)
  .option("--rejudge", "forget the stored results, and keep the overrides")
  .option("--student <key>", "judge this student again, and show the details")
  .option("--no-sandbox", "run students' code with all your rights")
  .option("--seed <n>", "for the generated inputs", seed, 1);

export const REGRADE = new Command("regrade")
  .description("grade again with the last grading's problem, download and options; options given here replace those")
  .argument("<out>", "the --out folder of that grading")
  .option("--sandbox", "use the sandbox, even if the last grading did not");
// An option that is left out keeps its stored value, so none has a default.
for (const option of GRADE.options.filter(({ long }) => long !== "--out")) {
  REGRADE.addOption(Object.assign(new Option(option.flags), option, { defaultValue: undefined }));
}

export const REVIEW = new Command("review")
  .description("mark a grading in the browser: decisions, comments on lines, and marks by hand")
  .argument("<out>", "the --out folder of that grading")
  .option("--port <n>", "listen here (default: any free port)", integer(0, 65_535))
  .option("--no-open", "only print the address");

export const BUNDLE = judgingCommand("bundle")
  .description("write a C, C++, Python or JavaScript program as one tested file, to submit to an online judge")
  .argument("<problem>")
  .argument("[program]")
  .option("--out <file>", "where to write it, or - for stdout (default: <problem>.cpp, .py and so on)");

export const EXPORT = judgingCommand("export")
  .description("write a package for another judging system, or the students' hand-out or practice page")
  .argument("<problem>")
  .addOption(new Option("--format <format>", "what to write").choices(EXPORT_FORMATS).makeOptionMandatory())
  .requiredOption("--out <path>", "a new folder, or a file that ends in .zip; for web, one that ends in .html")
  .addOption(new Option("--language <id>", "for web: the students' language").choices(PRACTICE_LANGUAGES))
  .option("--max-score <n>", "for Gradescope: the top of the grade scale", numeric(0.1, 1e6), 100)
  .option("--entry <glob>", "for Gradescope: which file is the program, where there are several")
  .addOption(ASSIGNMENT)
  .option("--show <glob>", "make more cases visible", collect);

export const NEW = new Command("new")
  .description("make a small working problem to start from")
  .argument("<name>")
  .addOption(
    new Option("--language <id>", "make a plain folder with programs in this language").choices(["python", "c"]),
  )
  .option("--calls", "make a function exercise, whose cases call the student's Python function")
  .option("--suite <dir>", "where to put it (default: this folder)");

export const LISTEN = new Command("listen")
  .description("save the problems that the Competitive Companion browser extension sends")
  .argument("[folder]", "where to save them", ".")
  .option("--port <n>", "listen here (default: the first free one of the extension's)", integer(0, 65_535));

export const DOCTOR = new Command("doctor")
  .description("show which toolchains and protections work on this machine")
  .addOption(JSON_OUTPUT);

export type TestOptions = ReturnType<typeof TEST.opts>;
export type StressOptions = ReturnType<typeof STRESS.opts>;
export type VerifyOptions = ReturnType<typeof VERIFY.opts>;
export type GradeOptions = ReturnType<typeof GRADE.opts>;
export type ReviewOptions = ReturnType<typeof REVIEW.opts>;
export type BundleOptions = ReturnType<typeof BUNDLE.opts>;
export type ExportOptions = ReturnType<typeof EXPORT.opts>;
