import type { Transcript, Turn } from "../launch/transcript.ts";
import type { CaseData } from "../problem/model.ts";
import { cleanToolOutput, decodeOutput } from "../text/output.ts";
import { excerpt } from "../text/visible.ts";
import type { Run } from "./built-submission.ts";
import type { Evidence } from "./result.ts";
import type { Decision } from "./verdict.ts";

export function evidenceOf({ input, args }: CaseData, run: Run, { verdict, message, hint }: Decision): Evidence {
  const start = (bytes: Buffer): string => excerpt(decodeOutput(bytes.subarray(0, 1 << 20)), 20);
  const evidence = { input: start(input), args, stderr: excerpt(cleanToolOutput(run.stderr), 5, 8) };
  if (run.conversation) return { ...evidence, conversation: dialogueOf(run.conversation.transcript) };
  const showsOutput = verdict === "WA" ? message?.code !== "difference" : hint?.code === "status-and-output";
  return { ...evidence, output: showsOutput ? start(run.stdout) : undefined };
}

/** As in a Kattis .interaction file: the program's lines start with ">", and the interactor's with "<". */
function dialogueOf({ start, omittedBytes, end }: Transcript): string {
  const lines = ({ speaker, bytes }: Turn): string =>
    decodeOutput(bytes)
      .replace(/\r?\n$/, "")
      .replace(/^/gm, speaker === "program" ? "> " : "< ");
  return excerpt([...start.map(lines), ...(omittedBytes > 0 ? ["…"] : []), ...end.map(lines)].join("\n"), 10, 10);
}
