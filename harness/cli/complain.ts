import { CommanderError } from "@commander-js/extra-typings";
import { reasonOf, say } from "../message/message.ts";
import { progress } from "../report/terminal/output.ts";
import { UserError } from "../system/errors.ts";
import { visible } from "../text/visible.ts";

/** Says on stderr what went wrong. Only a bug in the harness gets a stack trace. */
export function complain(error: unknown): void {
  progress("");
  console.error(`judge: ${explanationOf(error).split("\n").map(visible).join("\n")}`);
}

function explanationOf(error: unknown): string {
  if (error instanceof CommanderError) return error.message.replace(/^error: /, "").replaceAll("\n", " ");
  const isExpected = error instanceof UserError || (error instanceof Error && "syscall" in error);
  return isExpected ? say(reasonOf(error)) : `internal error: ${(error as Error).stack ?? error}`;
}
