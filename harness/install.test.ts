import { cpSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { beforeAll, describe, expect, test } from "vitest";
import { PACKAGE_ROOT } from "./system/paths.ts";
import { workspace } from "./testing/cli.ts";
import { lacks, REGISTRY_ENV } from "./testing/machine.ts";

describe.skipIf(lacks("registry", "git", "sandbox"))("installed", () => {
  const w = workspace({ "local/package.json": "{}", "git/package.json": "{}" });
  const npm = (cwd, ...args) =>
    execa("npm", [...args, "--no-audit", "--no-fund", "--prefer-offline"], { cwd: w.path(cwd), env: REGISTRY_ENV });
  const tarball = () => w.path(readdirSync(w.root).find((name) => name.endsWith(".tgz")));

  // Packing rebuilds harness/dist, which the other tests are running, so it happens in a copy.
  beforeAll(async () => {
    for (const name of [
      "package.json",
      "package-lock.json",
      "README.md",
      ".gitignore",
      ".gitattributes",
      "harness",
      "problems",
      "fixtures",
    ]) {
      cpSync(join(PACKAGE_ROOT, name), w.path(`checkout/${name}`), {
        recursive: true,
        filter: (path) => !path.endsWith("dist"),
      });
    }
    const git = (...args) =>
      execa("git", ["-c", "user.name=Test", "-c", "user.email=test@example.com", ...args], { cwd: w.path("checkout") });
    await git("init");
    await git("add", ".");
    await git("commit", "-m", "Copy");
    symlinkSync(join(PACKAGE_ROOT, "node_modules"), w.path("checkout/node_modules"));
    await npm("checkout", "pack", "--pack-destination", w.root);
  });

  test.each([
    ["from the tarball", "local", () => ["install", tarball()], "local/node_modules/.bin/judge"],
    [
      "from the tarball with -g",
      ".",
      () => ["install", "-g", "--prefix", w.path("global"), tarball()],
      "global/bin/judge",
    ],
    ["from a git URL", "git", () => ["install", `git+file://${w.path("checkout")}`], "git/node_modules/.bin/judge"],
  ])("%s, and then made read-only, the commands work elsewhere", async (_, cwd, args, bin) => {
    await npm(cwd, ...args());
    const elsewhere = workspace({ "class/ana.ts": 'const n: string = "9"; console.log(n);' });
    // File modes do not bind root; a read-only mount does.
    const installation = w.path(bin.split("/")[0]);
    const readOnly = ["--dev-bind", "/", "/", "--ro-bind", installation, installation, w.path(bin)];
    const judge = async (...words) => {
      const { exitCode, all } = await execa("bwrap", [...readOnly, ...words], {
        cwd: elsewhere.root,
        env: { JUDGE_CACHE: elsewhere.path(".cache") },
        all: true,
        reject: false,
      });
      return `${exitCode} ${all}`;
    };
    expect(await judge("test", "hangman", "--case", "sample")).toMatch(/^0 .*3\/3 cases/s);
    expect(await judge("new", "maior")).toMatch(/^0 /);
    expect(await judge("bundle", "maior")).toMatch(/^0 .*Wrote maior\.js/s);
    expect(await judge("stress", "maior", "class/ana.ts", "--seed", "1")).toMatch(/^1 .*shrunk/s);
    expect(await judge("grade", "maior", "class", "--out", "out")).toMatch(/^0 .*1 of 1 student graded/s);
    expect(await judge("export", "maior", "--format", "gradescope", "--out", "a.zip")).toMatch(/^0 /);
  });
});
