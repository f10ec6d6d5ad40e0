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

/** The extension reads all of a contest's pages before it sends any, so a batch's problems come close together. */
const BATCH_WAIT_MS = 2000;

/** Returns once the server is listening. The process then lives until it is interrupted. */
export async function listen(root: string, options: { port?: number }): Promise<number> {
  if (existsSync(root) && !isFolder(root)) throw new UserError(`${root} is a file; name a folder to save problems in`);
  const countInBatch = openBatchCounter();
  const port = await receiveJson(options.port === undefined ? COMPANION_PORTS : [options.port], {
    onJson(json) {
      const saved = saveTask(root, json);
      print(describe(saved));
      if (saved.batch) countInBatch(saved.batch);
    },
    onRefusal: (reason) => console.error(`Refused a request: ${visible(shorten(reason, 300))}`),
  });
  print(labels().listening(port));
  if (!COMPANION_PORTS.includes(port)) print(labels().addPort(port));
  return 0;
}

/** Makes a function to call on each problem of a batch. If the batch stops short, it says how many came. */
function openBatchCounter(): (batch: { id: string; size: number }) => void {
  const batches = new Map<string, { received: number; timer: NodeJS.Timeout }>();
  return ({ id, size }) => {
    clearTimeout(batches.get(id)?.timer);
    const received = (batches.get(id)?.received ?? 0) + 1;
    const warn = (): void => print(drawNote(quoted(labels().shortBatch(received, size))));
    if (received < size) batches.set(id, { received, timer: setTimeout(warn, BATCH_WAIT_MS) });
    else batches.delete(id);
  };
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
