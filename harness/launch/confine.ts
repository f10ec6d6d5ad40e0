// Where a run takes place: its scratch folder, and the sandbox or the other user that confines it.

import { chownSync, existsSync, lstatSync, mkdtempSync, readlinkSync, realpathSync, statfsSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { isFolder, MB, namesIn } from "../system/files.ts";
import { installationOf, installedParts, requireTool } from "../system/tools.ts";

export type Confinement =
  /** Bubblewrap. `secrets` stay out of sight even when they lie inside a folder that must be shown. */
  | { kind: "sandbox"; secrets: string[] }
  /** Programs only run as the user `nobody`. Root gets this in a container where bubblewrap cannot start. */
  | { kind: "user" };

/**
 * The most processes that a confined program may have. Threads count too: a Java or .NET program starts about twenty.
 */
export const MAX_PROCESSES = 128;
/** A sandbox has its scratch folder in memory, at this path. Any other run gets one from `makeScratch`. */
export const SANDBOX_SCRATCH = "/scratch";
const SCRATCH_MB = 128;
/** The size of each of a sandbox's /tmp and /dev/shm. */
const TEMPORARY_MB = 16;
const NOBODY = 65534;

const SYSTEM_DATA = ["/usr/share", "/usr/local/share", "/nix/store", "/home/linuxbrew/.linuxbrew"];
const NEEDED_IN_ETC = /^(alternatives|ld\.so\..*|java.*|crypto-policies)$/;

let systemPaths: string[] | undefined;

/** Wraps the command of the supervisor, the process that starts and limits programs, so that it runs confined. */
export function confine(command: string[], confinement: Confinement, mounts: string[], hostScratch?: string): string[] {
  if (confinement.kind === "user") {
    if (hostScratch) chownSync(hostScratch, NOBODY, NOBODY);
    return [...asNobody(), ...command];
  }
  const bwrap = requireTool("bwrap", "bubblewrap", { systemFirst: false });
  const mounting = mountArguments([...mounts, ...installationOf(bwrap)], confinement.secrets);
  const tmpfs = (path: string, size: number): string[] => ["--size", String(size * MB), "--tmpfs", path];
  const sandbox = [
    // As process 1 the supervisor adopts every orphan, and takes them all with it when it ends.
    [bwrap, "--unshare-all", "--unshare-user", "--disable-userns", "--as-pid-1", "--die-with-parent", "--new-session"],
    // A program could otherwise change the settings of its own namespaces, such as the highest process id.
    ["--hostname", "sandbox", "--proc", "/proc", "--ro-bind", "/proc/sys", "/proc/sys", "--dev", "/dev"],
    [...tmpfs(SANDBOX_SCRATCH, SCRATCH_MB), ...tmpfs("/tmp", TEMPORARY_MB), ...tmpfs("/dev/shm", TEMPORARY_MB)],
    // Message queues exist with or without this mount, but only through it can the supervisor see them.
    existsSync("/proc/sys/fs/mqueue") ? ["--mqueue", "/dev/mqueue"] : [],
    [...mounting, "--remount-ro", "/dev", "--remount-ro", "/", "--", ...command],
  ].flat();
  if (process.getuid?.() !== 0) return sandbox;
  // The limit on processes does not apply to root, so root starts the sandbox as the user `nobody`. An outer bubblewrap
  // first makes the same mounts, because that user could not reach a toolchain in root's home.
  const outer = [bwrap, "--bind", "/proc", "/proc", "--dev", "/dev", "--dir", "/tmp", ...mounting, "--"];
  return [...outer, ...asNobody(), ...sandbox];
}

function asNobody(): string[] {
  const setpriv = requireTool("setpriv", "util-linux");
  return [setpriv, `--reuid=${NOBODY}`, `--regid=${NOBODY}`, "--clear-groups", "--no-new-privs", "--"];
}

/**
 * Bubblewrap's arguments that show the system's programs and the mounts, read-only, and cover the secrets among them.
 */
function mountArguments(mounts: string[], secrets: string[]): string[] {
  systemPaths ??= findSystemPaths();
  const wanted = new Set([...systemPaths, ...mounts.filter(existsSync).map((path) => resolve(path))]);
  const hidden = new Set(secrets.filter(existsSync).map((path) => realpathSync.native(path)));
  const steps: { path: string; prefix: string; isShown: boolean; args: string[] }[] = [];
  // Parents come before their children, and a path needs a mount only if it differs from its nearest mounted parent.
  for (const path of [...new Set([...wanted, ...hidden])].sort((a, b) => a.length - b.length)) {
    const isShown = !hidden.has(path);
    const isParentShown = steps.findLast((step) => `${path}/`.startsWith(step.prefix))?.isShown ?? false;
    if (isShown === isParentShown) continue;
    steps.push({ path, prefix: join(path, "/"), isShown, args: isShown ? showArguments(path) : coverArguments(path) });
  }
  const covers = steps.filter(({ path, isShown }) => !isShown && isFolder(path));
  return [...steps.flatMap(({ args }) => args), ...covers.flatMap(({ path }) => ["--remount-ro", path])];
}

function findSystemPaths(): string[] {
  const configuration = namesIn("/etc").filter((name) => NEEDED_IN_ETC.test(name));
  const programs = ["/", "/usr", "/usr/local"].flatMap(installedParts);
  return [...programs, ...configuration.map((name) => `/etc/${name}`), ...SYSTEM_DATA].filter(existsSync);
}

function showArguments(path: string): string[] {
  // /bin and /lib are links into /usr. Bound as folders, they would give a second route to whatever is covered there.
  if (dirname(path) === "/" && lstatSync(path).isSymbolicLink()) return ["--symlink", readlinkSync(path), path];
  // Left to itself, bubblewrap makes the parent folders with a mode that lets only their owner in.
  return ["--dir", dirname(path), "--ro-bind", path, path];
}

function coverArguments(path: string): string[] {
  return isFolder(path) ? ["--tmpfs", path] : ["--ro-bind", "/dev/null", path];
}

/** The subfolder of the scratch folder in which every run starts. */
export const RUN_FOLDER = "work";
const LEAST_ROOM_MB = 8;

/**
 * Makes a scratch folder on the host. A full disk is refused, since a compiler would fail there and the source get the
 * blame.
 */
export function makeScratch(): string {
  const { blocks, bavail, bsize } = statfsSync(tmpdir());
  // A file system of no fixed size has no blocks.
  if (blocks > 0 && bavail * bsize < LEAST_ROOM_MB * MB) {
    throw new Error(`no space is left in the temporary folder ${tmpdir()}: free ${LEAST_ROOM_MB} MB, or set TMPDIR`);
  }
  return mkdtempSync(resolve(tmpdir(), "judge-"));
}
