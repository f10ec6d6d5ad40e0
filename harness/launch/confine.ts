import { chownSync, existsSync, lstatSync, readlinkSync, realpathSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { isFolder, MB, namesIn } from "../system/files.ts";
import { installationOf, installedParts, requireTool } from "../system/tools.ts";

export type Confinement =
  /** Bubblewrap. `secrets` stay out of sight even when they lie inside a folder that must be shown. */
  | { kind: "sandbox"; secrets: string[] }
  /** For root in a container where bubblewrap cannot start: only another user's rights. */
  | { kind: "user" };

/** Threads count too. A Java or .NET program starts about twenty. */
export const MAX_PROCESSES = 128;
export const SANDBOX_SCRATCH = "/scratch";
const SCRATCH_MB = 128;
const TEMPORARY_MB = 16;
const NOBODY = 65534;

const SYSTEM = ["/usr/share", "/usr/local/share", "/nix/store", "/home/linuxbrew/.linuxbrew"];
const SETTINGS = /^(alternatives|ld\.so\..*|java.*|crypto-policies)$/;

let systemPaths: string[] | undefined;

/** Wraps a command so that it runs confined. */
export function confine(command: string[], confinement: Confinement, mounts: string[], scratch?: string): string[] {
  if (confinement.kind === "user") {
    if (scratch) chownSync(scratch, NOBODY, NOBODY);
    return [...asNobody(), ...command];
  }
  const bwrap = requireTool("bwrap", "bubblewrap", false);
  const view = viewOf([...mounts, ...installationOf(bwrap)], confinement.secrets);
  const capped = (path: string, size: number): string[] => ["--size", String(size * MB), "--tmpfs", path];
  const sandbox = [
    // As process 1 the supervisor adopts every orphan, and takes them all with it when it ends.
    [bwrap, "--unshare-all", "--unshare-user", "--disable-userns", "--as-pid-1", "--die-with-parent", "--new-session"],
    ["--hostname", "sandbox", "--proc", "/proc", "--dev", "/dev"],
    [...capped(SANDBOX_SCRATCH, SCRATCH_MB), ...capped("/tmp", TEMPORARY_MB), ...capped("/dev/shm", TEMPORARY_MB)],
    [...view, "--remount-ro", "/dev", "--remount-ro", "/", "--", ...command],
  ].flat();
  if (process.getuid?.() !== 0) return sandbox;
  // No cap on processes binds root, so the sandbox is started as nobody. An outer bubblewrap first lays out the same
  // view, because nobody could not reach a toolchain in root's home.
  const outer = [bwrap, "--bind", "/proc", "/proc", "--dev", "/dev", "--dir", "/tmp", ...view, "--"];
  return [...outer, ...asNobody(), ...sandbox];
}

function asNobody(): string[] {
  const setpriv = requireTool("setpriv", "util-linux");
  return [setpriv, `--reuid=${NOBODY}`, `--regid=${NOBODY}`, "--clear-groups", "--no-new-privs", "--"];
}

/** Arguments that show the system's programs and the mounts, read-only, and cover the secrets among them. */
function viewOf(mounts: string[], secrets: string[]): string[] {
  systemPaths ??= findSystemPaths();
  const wanted = new Set([...systemPaths, ...mounts.filter(existsSync).map((path) => resolve(path))]);
  const hidden = new Set(secrets.filter(existsSync).map((path) => realpathSync.native(path)));
  const steps: { path: string; inside: string; shown: boolean; args: string[] }[] = [];
  for (const path of [...new Set([...wanted, ...hidden])].sort((a, b) => a.length - b.length)) {
    const shown = !hidden.has(path);
    const shownAlready = steps.findLast((step) => `${path}/`.startsWith(step.inside))?.shown ?? false;
    if (shown === shownAlready) continue;
    steps.push({ path, inside: join(path, "/"), shown, args: shown ? show(path) : cover(path) });
  }
  const covers = steps.filter(({ path, shown }) => !shown && isFolder(path));
  return [...steps.flatMap(({ args }) => args), ...covers.flatMap(({ path }) => ["--remount-ro", path])];
}

function findSystemPaths(): string[] {
  const settings = namesIn("/etc").filter((name) => SETTINGS.test(name));
  const programs = ["/", "/usr", "/usr/local"].flatMap(installedParts);
  return [...programs, ...settings.map((name) => `/etc/${name}`), ...SYSTEM].filter(existsSync);
}

function show(path: string): string[] {
  // /bin and /lib are links into /usr. Bound as folders, they would give a second route to whatever is covered there.
  if (dirname(path) === "/" && lstatSync(path).isSymbolicLink()) return ["--symlink", readlinkSync(path), path];
  // Left to itself, bubblewrap makes the parent folders private.
  return ["--dir", dirname(path), "--ro-bind", path, path];
}

function cover(path: string): string[] {
  return isFolder(path) ? ["--tmpfs", path] : ["--ro-bind", "/dev/null", path];
}
