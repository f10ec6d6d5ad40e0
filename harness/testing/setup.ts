import { spawnSync } from "node:child_process";
import { chmodSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { LANGUAGES } from "../language/languages.ts";
import { whySupervisorCannotStart } from "../launch/runner.ts";
import { toolchainOf } from "../program/build-context.ts";

/** Builds the command that the tests spawn, gives them a folder and a cache of their own, and surveys the machine. */
export default async function setup(): Promise<() => void> {
  await import("../make-dist.ts");
  const root = realpathSync(mkdtempSync(join(tmpdir(), "stdio-judge-tests-")));
  chmodSync(root, 0o755);
  Object.assign(process.env, { TEST_ROOT: root, JUDGE_CACHE: join(root, "cache"), JUDGE_LOCALE: "" });
  // Node reads these certificates at every start, which is a quarter of a short command's time. Only npm needs them.
  process.env.TEST_CA_CERTS = process.env.NODE_EXTRA_CA_CERTS ?? "";
  delete process.env.NODE_EXTRA_CA_CERTS;
  process.env.TEST_MACHINE = JSON.stringify(await survey());
  return () => rmSync(root, { recursive: true, force: true });
}

/** Which of the things that tests may need this machine has. */
async function survey(): Promise<Record<string, boolean>> {
  const present: Record<string, boolean> = {
    limits: (await whySupervisorCannotStart(undefined)) === undefined,
    sandbox: (await whySupervisorCannotStart({ kind: "sandbox", secrets: [] })) === undefined,
    // Only root can become another user, who must then be able to reach Node.
    nobody: ["/usr/bin/node", process.execPath].some((node) => spawnSync(node, ["-v"], { uid: 65534 }).status === 0),
    node12: Boolean(process.env.NODE_12),
    // Installing needs a registry, which a plain `npm test` should not.
    registry: Boolean(process.env.TEST_INSTALL),
    "@yowasp/clang": isInstalled("@yowasp/clang"),
  };
  for (const language of LANGUAGES) present[language.name] = Boolean(await toolchainOf(language));
  return present;
}

function isInstalled(packageName: string): boolean {
  try {
    return Boolean(createRequire(import.meta.url).resolve(packageName));
  } catch {
    return false;
  }
}
