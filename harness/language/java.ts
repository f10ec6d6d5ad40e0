import { realpathSync } from "node:fs";
import { dirname, join, posix } from "node:path";
import type { Limits } from "../launch/launch.ts";
import { stemOf } from "../system/paths.ts";
import { findTool, installationOf } from "../system/tools.ts";
import { withoutComments } from "./code.ts";
import { JAVA_DIAGNOSTICS } from "./diagnostics/java.ts";
import { type BuildAttempt, type BuildContext, type Language, outputOf, type SourceSet } from "./language.ts";
import { behindShim, EXE, installAdvice, type Toolchain } from "./toolchain.ts";

export const JAVA: Language = {
  id: "java",
  name: "Java",
  extensions: [".java"],
  litter: /(^|\/)module-info\.java$/,
  unitTest: /\b(org\.junit|junit\.framework)/,
  hasMain: (text) => /\bvoid\s+main\s*\(/.test(withoutComments(text)),
  find,
  install: installAdvice("a JDK", "um JDK", {
    apt: "default-jdk-headless",
    winget: "Microsoft.OpenJDK.21",
    mac: "brew install --cask temurin",
  }),
  build,
  diagnostics: { ...JAVA_DIAGNOSTICS, stagedAs },
  sample: 'public class Main { public static void main(String[] args) { System.out.println("ok"); } }',
};

const JVM = ["-XX:+UseSerialGC", "-XX:-UsePerfData", "-XX:ActiveProcessorCount=2", "-Dfile.encoding=UTF-8"];
const LOCALE = ["-Dstdout.encoding=UTF-8", "-Dstderr.encoding=UTF-8", "-Duser.language=en", "-Duser.country=US"];
const COMPILER_JVM = [...JVM, ...LOCALE, "-XX:TieredStopAtLevel=1"].map((flag) => `-J${flag}`);
/** Contestants' templates read a local file unless ONLINE_JUDGE is set. */
const RUN = [...JVM, ...LOCALE, "-DONLINE_JUDGE=true"];
/** Joining strings in the old way spares every run the start-up of invokedynamic, a third of a small program's time. */
const JAVAC = ["-encoding", "UTF-8", "-proc:none", "-XDstringConcat=inline", "-sourcepath", ".", "-d", "."];
const TOKENS =
  /(public\s+(?:(?:final|abstract|sealed|strictfp)\s+)*)?(?<![.\w])(?:class|interface|enum|record)\s+([\p{L}\p{N}_$]+)|[{}]|\bvoid\s+main\s*\(/gu;
const NOT_FOUND = /(?<=symbol: +(?:class|variable) |package )[\p{L}\p{N}_$]+/gu;

interface Unit {
  path: string;
  text: string;
  /** Where javac wants it: in its package's folder, under the name of its public class. */
  place: string;
  types: string[];
  mainClass: string;
}

async function find(): Promise<Toolchain | undefined> {
  const found = findTool(["javac"], process.env.JAVA_HOME ? [join(process.env.JAVA_HOME, "bin")] : []);
  if (!found) return undefined;
  const answer = await behindShim(found, /^javac/, ["-J-XshowSettings:properties", "-version"], /java\.home = (.+)/);
  const bin = answer === found ? dirname(realpathSync(found)) : join(answer, "bin");
  const tool = join(bin, `javac${EXE}`);
  return { tool, runtime: join(bin, `java${EXE}`), mounts: [...installationOf(tool), join(dirname(bin), "conf")] };
}

async function build({ texts }: SourceSet, { tools, flags = ["-nowarn"], run }: BuildContext): Promise<BuildAttempt> {
  const all = Array.from(texts, ([path, text]) => unitOf(path, text));
  // Of two files with one public class, the likelier stays.
  const units = all.filter((unit) => unit === all.find(({ place }) => place === unit.place));
  const files = new Map(units.map(({ place, text }) => [place, text]));

  async function compile(given: Unit[]): Promise<BuildAttempt> {
    const places = given.map(({ place }) => `./${place}`);
    const outcome = await run([tools.tool, ...COMPILER_JVM, ...JAVAC, ...flags, ...places], files, /\.class$/);
    // javac finds by itself only a class whose file is named after it.
    const missing = [...new Set(outputOf(outcome).match(NOT_FOUND))];
    const holders = missing.flatMap((name) => units.find(({ types }) => types.includes(name)) ?? []);
    const more = new Set([...given, ...holders]);
    if (more.size > given.length) return compile([...more]);
    // A class file holds the name of its source.
    const isCompiled = ({ place }: Unit): boolean =>
      [...outcome.collected.values()].some((bytes) => bytes.includes(withLength(posix.basename(place))));
    return {
      outcome,
      wanting: missing.length > 0,
      files: outcome.collected,
      command: (limits) => [tools.runtime, ...RUN, ...sizes(limits), "-cp", ".", given[0]?.mainClass ?? ""],
      used: async () => units.filter(isCompiled).map(({ path }) => path),
    };
  }
  return compile(units.slice(0, 1));
}

function unitOf(path: string, text: string): Unit {
  const code = withoutComments(text);
  const open: (string | undefined)[] = [];
  const [types, mains]: [string[], string[]] = [[], []];
  let publicType: string | undefined;
  let next: string | undefined;
  for (const [token, isPublic, name] of code.matchAll(TOKENS)) {
    if (name && open.length === 0) types.push(name);
    if (name && open.length === 0 && isPublic) publicType ??= name;
    if (token === "{") open.push(next);
    else if (token === "}") open.pop();
    else if (!name) mains.push(open.filter(Boolean).join("$"));
    next = name;
  }
  const stem = publicType ?? stemOf(path).replace(/[^\p{L}\p{N}_$]|^(?=\d)/gu, "_");
  const folders = /^\s*package\s([^;]+);/.exec(code)?.[1]?.match(/[\p{L}\p{N}_$]+/gu) ?? [];
  const main = mains.find((each) => each === publicType) ?? mains[0];
  const mainClass = [...folders, main || stem].join(".");
  return { path, text, place: posix.join(...folders, `${stem}.java`), types, mainClass };
}

/** The compiler names a file by its path, and a stack trace by its name alone. */
function stagedAs(path: string, text: string): string[] {
  const { place } = unitOf(path, text);
  return [place, posix.basename(place)];
}

function withLength(name: string): Buffer {
  return Buffer.concat([Buffer.of(Buffer.byteLength(name)), Buffer.from(name)]);
}

/** The young generation would take a third of the heap, and so refuse one array that fits the memory limit. */
function sizes({ memoryLimit }: Limits): string[] {
  return [`-Xmx${Math.ceil(memoryLimit)}m`, `-XX:MaxNewSize=${Math.ceil(memoryLimit / 8)}m`, "-Xms8m", "-Xss128m"];
}
