import { Command, CommanderError } from "@commander-js/extra-typings";
import {
  BUNDLE,
  DOCTOR,
  EXPORT,
  GRADE,
  LIST,
  LISTEN,
  NEW,
  REGRADE,
  REVIEW,
  RUN,
  STRESS,
  TEST,
  VERIFY,
} from "./cli/commands.ts";
import { complain } from "./cli/complain.ts";
import { askedLocale, LOCALE } from "./cli/options.ts";
import { askForLocale } from "./message/locale.ts";
import { UserError } from "./system/errors.ts";
import { VERSION } from "./system/paths.ts";

const cli = new Command("judge")
  .description("Judge, stress and grade programs that read stdin and write stdout")
  .version(VERSION)
  .exitOverride()
  .configureOutput({ outputError: () => {} });

// A command's code is loaded only when it is called.
const commands = [
  LIST.action(async (options) => exit((await import("./cli/list.ts")).list(options))),
  RUN.action(async (problem, args, options) => exit((await import("./cli/run.ts")).run(problem, args, options))),
  TEST.action(async (problem, path, options) => exit((await import("./cli/test.ts")).test(problem, path, options))),
  STRESS.action(async (problem, path, options) =>
    exit((await import("./cli/stress.ts")).stress(problem, path, options)),
  ),
  VERIFY.action(async (problem, options) => exit((await import("./cli/verify.ts")).verify(problem, options))),
  GRADE.action(async (problem, path, options) => exit((await import("./cli/grade.ts")).grade(problem, path, options))),
  REGRADE.action(async (out) => exit((await import("./cli/grade.ts")).regrade(out))),
  REVIEW.action(async (out, options) => exit((await import("./cli/review.ts")).review(out, options))),
  BUNDLE.action(async (problem, path, options) =>
    exit((await import("./cli/bundle.ts")).bundle(problem, path, options)),
  ),
  EXPORT.action(async (problem, options) => exit((await import("./cli/export.ts")).exportProblem(problem, options))),
  NEW.action(async (name, options) => exit((await import("./cli/new.ts")).create(name, options))),
  LISTEN.action(async (folder, options) => exit((await import("./cli/listen.ts")).listen(folder, options))),
  DOCTOR.action(async (options) => exit((await import("./cli/doctor.ts")).doctor(options))),
];
for (const command of commands) cli.addCommand(command.copyInheritedSettings(cli).addOption(LOCALE));
cli.hook("preAction", (_cli, command) =>
  askForLocale(askedLocale(command.getOptionValue("locale") as string | undefined)),
);

async function exit(status: Promise<number>): Promise<void> {
  process.exitCode = await status;
}

// A reader that has seen enough, such as head, is no error.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code === "EPIPE") return;
  complain(new UserError(`cannot write the output: ${error.message}`));
  process.exit(2);
});

cli.parseAsync().catch((error: unknown) => {
  const showedHelp = error instanceof CommanderError && (error.exitCode === 0 || error.code === "commander.help");
  if (!showedHelp) complain(error);
  process.exitCode = showedHelp && error.exitCode === 0 ? 0 : 2;
});
