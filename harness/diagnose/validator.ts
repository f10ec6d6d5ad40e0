import type { Judge } from "../judge/judge.ts";
import type { Message } from "../message/message.ts";
import { quoted } from "../message/message.ts";
import type { GeneratedInput } from "../problem/contract.ts";
import { cleanToolOutput } from "../text/output.ts";
import { shorten, visible } from "../text/visible.ts";
import { openOwnProgram } from "./own-program.ts";

/** Why an input is invalid; undefined when it is fine, or when the problem has no validator. */
export type Validate = (generated: GeneratedInput) => Promise<Message | undefined>;

/** 42 is Kattis's way to say "valid". */
const VALID = [0, 42];

export function openValidator(judge: Judge): Validate {
  const { validator } = judge.problem;
  if (validator?.kind !== "program") {
    return async ({ input, args = [] }) => {
      const fault = validator?.call(input, args);
      return fault === undefined ? undefined : quoted(fault);
    };
  }
  const run = openOwnProgram(judge, validator, true);
  return async ({ input }) => {
    const { exitCode, stderr, stdout } = await run([], Buffer.from(input));
    if (VALID.includes(exitCode ?? -1)) return undefined;
    const said = cleanToolOutput(stderr.length > 0 ? stderr : stdout)
      .split("\n")
      .at(-1);
    return said ? quoted(visible(shorten(said, 200))) : { code: "invalid-input", status: exitCode };
  };
}
