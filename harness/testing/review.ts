import { execa, type ResultPromise } from "execa";
import { CLI, until, type Workspace } from "./cli.ts";

type Fields = Record<string, string | undefined>;

export interface Review {
  /** The address that every page's path is added to. */
  root: string;
  process: ResultPromise;
  /** Sends what a form would. `was` is what the page showed in the fields. */
  save(action: string, fields: Fields, was?: Fields): Promise<{ status: number; text: string }>;
  get(path: string): Promise<string>;
  /** The hash of the program that a student's page shows for an exercise. */
  sourceOf(student: string, exercise: string): Promise<string | undefined>;
  stop(signal?: NodeJS.Signals): Promise<unknown>;
}

/** Starts `judge review` on the grading in the workspace's `out`. */
export async function startReview(w: Pick<Workspace, "root">): Promise<Review> {
  const server = execa(process.execPath, [CLI, "review", "out", "--no-open"], {
    cwd: w.root,
    reject: false,
    all: true,
  });
  let printed = "";
  server.all.on("data", (chunk) => {
    printed += chunk;
  });
  await until(() => printed.includes("index.html") || server.exitCode !== null);
  const root = /http:\S+\//.exec(printed)?.[0];
  if (!root) throw new Error(printed);
  const get = async (path: string): Promise<string> => (await fetch(root + path)).text();
  return {
    root,
    process: server,
    get,
    async save(action, fields, was = {}) {
      const body = JSON.stringify({ action, fields, was });
      const response = await fetch(`${root}save`, {
        method: "POST",
        headers: { "content-type": "application/json" },
        body,
      });
      return { status: response.status, text: await response.text() };
    },
    sourceOf: async (student, exercise) =>
      /name="source" value="(\w+)"/.exec(await get(`review/${student}.html?exercise=${exercise}`))?.[1],
    stop(signal = "SIGINT") {
      server.kill(signal);
      return server;
    },
  };
}
