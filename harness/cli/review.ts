import { execa } from "execa";
import { openGradebook } from "../grading/gradebook/gradebook.ts";
import { markingLabels as labels } from "../report/labels/marking.ts";
import { print } from "../report/terminal/output.ts";
import { serve } from "../review/server.ts";
import { openSession, type Setup } from "../review/session.ts";
import { UserError } from "../system/errors.ts";
import type { ReviewOptions } from "./commands.ts";
import { openGraded, readLastGrading } from "./grade.ts";

const OPENERS: Partial<Record<NodeJS.Platform, string[]>> = {
  darwin: ["open"],
  win32: ["rundll32", "url.dll,FileProtocolHandler"],
};

/** Returns once the server is listening. The process then lives until it is interrupted. */
export async function review(
  folder: string,
  { port = 0, open, locale }: ReviewOptions & { locale?: string },
): Promise<number> {
  const given = locale === undefined ? {} : { locale };
  const { out } = readLastGrading(folder, given).options;

  async function readSetup(): Promise<Setup> {
    const { problem, options } = readLastGrading(folder, given);
    const { maxScore, excel = false, missing, gradebook, column } = options;
    const assignment = await openGraded(problem, options);
    return {
      assignment,
      maxScore,
      excel,
      missing,
      gradebook: gradebook ? openGradebook(gradebook, column) : undefined,
    };
  }

  /** The statuses 1 and 2 also mean that a student awaits review or has a judge error. Only a refusal prints nothing. */
  async function regrade(isShown = false): Promise<void> {
    const args = [
      ...process.execArgv,
      process.argv[1] as string,
      "regrade",
      ...(locale ? ["--locale", locale] : []),
      "--",
      folder,
    ];
    const { stdout, stderr } = await execa(process.execPath, args, {
      reject: false,
      stderr: isShown ? "inherit" : "pipe",
    });
    if (!stdout) throw new UserError(stderr?.replace(/^.*^judge: /ms, "") || `${out} could not be graded again`);
  }

  // The problem, the download or this program may have changed since the last grading.
  await regrade(true);
  const session = await openSession({ out, readSetup, regrade });
  const address = await serve(session, port);
  print(`${labels().serving}\n\n  ${address}\n`);
  for (const signal of ["SIGINT", "SIGTERM"])
    process.once(signal, () => session.flush().finally(() => process.exit(0)));
  const [opener = "xdg-open", ...args] = OPENERS[process.platform] ?? [];
  if (open) execa(opener, [...args, address], { reject: false, detached: true, stdio: "ignore" }).unref();
  return 0;
}
