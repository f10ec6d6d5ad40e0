import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { LANGUAGES } from "../language/built-in.ts";
import { whySupervisorCannotStart } from "../launch/runner.ts";
import { toolchainOf } from "../program/build-context.ts";
import { findTool } from "../system/tools.ts";

const present: Record<string, unknown> = {
  limits: (await whySupervisorCannotStart(undefined)) === undefined,
  sandbox: (await whySupervisorCannotStart({ kind: "sandbox", secrets: [] })) === undefined,
  // Only root can become another user, who must then be able to reach Node.
  nobody: ["/usr/bin/node", process.execPath].some((node) => spawnSync(node, ["-v"], { uid: 65534 }).status === 0),
  node12: process.env.NODE_12,
  // Installing needs a registry, which a plain `npm test` should not.
  registry: process.env.TEST_INSTALL,
  chromium: findTool(["chromium", "chromium-browser", "google-chrome"]),
};
for (const language of LANGUAGES) present[language.name] = await toolchainOf(language);

/** For `test.skipIf`. Each need is a language, a program on the PATH, or one of the keys above. */
export function lacks(...needs: string[]): boolean {
  return needs.some((need) => !(need in present ? present[need] : findTool([need])));
}

export const CHROMIUM = present.chromium as string | undefined;

/** The ids of the live processes whose command line holds this text. */
export function processesWith(text: string): string[] {
  return readdirSync("/proc").filter((pid) => {
    try {
      return /^\d+$/.test(pid) && readFileSync(`/proc/${pid}/cmdline`, "utf8").includes(text);
    } catch {
      return false;
    }
  });
}
