import { existsSync } from "node:fs";
import { quoted } from "../message/message.ts";
import { COMPANION_PORTS, type SavedTask, saveTask } from "../problem/companion.ts";
import { listenLabels as labels } from "../report/labels/commands.ts";
import { print } from "../report/terminal/output.ts";
import { drawNote } from "../report/terminal/result.ts";
import { UserError } from "../system/errors.ts";
import { isFolder } from "../system/files.ts";
import { receiveJson } from "../system/loopback.ts";
import { shorten, visible } from "../text/visible.ts";
import { folderOperand, ourCommand } from "./program.ts";

/** Returns once the server is listening. The process then lives until it is interrupted. */
export async function listen(root: string, options: { port?: number }): Promise<number> {
  if (existsSync(root) && !isFolder(root)) throw new UserError(`${root} is a file; name a folder to save problems in`);
  const port = await receiveJson(options.port === undefined ? COMPANION_PORTS : [options.port], {
    onJson: (json) => print(describe(saveTask(root, json))),
    onRefusal: (reason) => console.error(`Refused a request: ${visible(shorten(reason, 300))}`),
  });
  print(labels().listening(port));
  if (!COMPANION_PORTS.includes(port)) print(labels().addPort(port));
  return 0;
}

function describe({ title, folder, samples, isNew, isInteractive, usesFiles }: SavedTask): string {
  const words = labels();
  const name = visible(shorten(title, 100));
  const notes = [isInteractive && words.interactive, usesFiles && words.usesFiles, samples === 0 && words.noSample];
  return [
    isNew ? words.saved(name, samples) : words.known(name),
    `  ${ourCommand(["test", folderOperand(folder), "main.cpp"])}`,
    ...notes.flatMap((note) => (note ? `  ${drawNote(quoted(note))}` : [])),
  ].join("\n");
}
