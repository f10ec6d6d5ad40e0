import { realpathSync } from "node:fs";
import { dirname, join, posix } from "node:path";
import type { Limits } from "../launch/launch.ts";
import { stemOf } from "../system/paths.ts";
import { findTool, installationOf } from "../system/tools.ts";
import { JAVA_DIAGNOSTICS } from "./diagnostics/java.ts";
import { type BuildAttempt, type BuildContext, type Language, outputOf, type SourceSet } from "./language.ts";
import { withoutComments } from "./outline.ts";
import { fitJavaDriver } from "./teacher-driver.ts";
import { EXE, installAdvice, resolveShim, type Toolchain } from "./toolchain.ts";

export const JAVA: Language = {
  id: "java",
  name: "Java",
  extensions: [".java"],
  ignoredPaths: /(^|\/)module-info\.java$/,
  unitTest: /\b(org\.junit|junit\.framework)/,
  hasMain: (text) => /\bvoid\s+main\s*\(/.test(withoutComments(text)),
  findToolchain,
  install: installAdvice("a JDK", "um JDK", {
    apt: "default-jdk-headless",
    winget: "Microsoft.OpenJDK.21",
    mac: "brew install --cask temurin",
  }),
  build,
  fitDriver: fitJavaDriver,
  diagnostics: { ...JAVA_DIAGNOSTICS, stagedAs },
  sample: 'public class Main { public static void main(String[] args) { System.out.println("ok"); } }',
};

const JVM = ["-XX:+UseSerialGC", "-XX:-UsePerfData", "-XX:ActiveProcessorCount=2", "-Dfile.encoding=UTF-8"];
const LOCALE = ["-Dstdout.encoding=UTF-8", "-Dstderr.encoding=UTF-8", "-Duser.language=en", "-Duser.country=US"];
const COMPILER_JVM = [...JVM, ...LOCALE, "-XX:TieredStopAtLevel=1"].map((flag) => `-J${flag}`);
/**
 * With reserved pages, the JVM searches every frame of a full stack, and may take 400 MB for it. An endless recursion
 * then passes the memory limit before it is reported. Java 8 has neither the pages nor their flag.
 */
const NO_RESERVED_STACK = ["-XX:+IgnoreUnrecognizedVMOptions", "-XX:StackReservedPages=0"];
/** Templates for contests read a local file unless ONLINE_JUDGE is set. */
const RUN = [...JVM, ...NO_RESERVED_STACK, ...LOCALE, "-DONLINE_JUDGE=true"];
/** `stringConcat=inline` spares every run the start-up of invokedynamic, a third of a small program's time. */
const JAVAC = ["-encoding", "UTF-8", "-proc:none", "-XDstringConcat=inline", "-sourcepath", ".", "-d", "."];
const TOKENS =
  /(public\s+(?:(?:final|abstract|sealed|strictfp)\s+)*)?(?<![.\w])(?:class|interface|enum|record)\s+([\p{L}\p{N}_$]+)|[{}]|\bvoid\s+main\s*\(/gu;
const NOT_FOUND = /(?<=symbol: +(?:class|variable) |package )[\p{L}\p{N}_$]+/gu;

/** One source file. */
interface Unit {
  path: string;
  text: string;
  /** Where javac wants the file: in its package's folder, under the name of its public class. */
  stagedPath: string;
  /** The top-level types that the file declares. */
  types: string[];
  mainClass: string;
}

async function findToolchain(): Promise<Toolchain | undefined> {
  const found = findTool(["javac"], process.env.JAVA_HOME ? [join(process.env.JAVA_HOME, "bin")] : []);
  if (!found) return undefined;
  const javaHome = await resolveShim(found, /^javac/, ["-J-XshowSettings:properties", "-version"], /java\.home = (.+)/);
  const bin = javaHome === found ? dirname(realpathSync(found)) : join(javaHome, "bin");
  const tool = join(bin, `javac${EXE}`);
  return { tool, runtime: join(bin, `java${EXE}`), mounts: [...installationOf(tool), join(dirname(bin), "conf")] };
}

async function build(
  { texts, driven }: SourceSet,
  { tools, flags = ["-nowarn"], run }: BuildContext,
): Promise<BuildAttempt> {
  const all = Array.from(texts, ([path, text]) => unitOf(path, text));
  // Of two files with the same public class, the first is kept, as the likelier to belong to the program.
  const units = all.filter((unit) => unit === all.find(({ stagedPath }) => stagedPath === unit.stagedPath));
  // A -D flag sets a property of the run, such as its locale. Every other flag is for javac.
  const properties = flags.filter((flag) => flag.startsWith("-D"));
  const javac = [tools.tool, ...COMPILER_JVM, ...JAVAC, ...flags.filter((flag) => !properties.includes(flag))];
  const java = [tools.runtime, ...RUN, ...properties];
  const files = new Map(units.map(({ stagedPath, text }) => [stagedPath, text]));

  async function compile(given: Unit[]): Promise<BuildAttempt> {
    const stagedPaths = given.map(({ stagedPath }) => `./${stagedPath}`);
    const outcome = await run([...javac, ...stagedPaths], files, /\.class$/);
    // By itself javac finds only a class whose file is named after it. Any other missing class's file is added here.
    const missing = [...new Set(outputOf(outcome).match(NOT_FOUND))];
    const declaringUnits = missing.flatMap((name) => units.find(({ types }) => types.includes(name)) ?? []);
    const more = new Set([...given, ...declaringUnits]);
    if (more.size > given.length) return compile([...more]);
    // A class file holds the name of its source.
    const isCompiled = ({ stagedPath }: Unit): boolean =>
      [...outcome.collected.values()].some((bytes) => bytes.includes(lengthPrefixed(posix.basename(stagedPath))));
    return {
      outcome,
      isMissingFiles: missing.length > 0,
      files: outcome.collected,
      command: (limits) => [...java, ...memoryFlags(limits), "-cp", ".", given[0]?.mainClass ?? ""],
      used: async () => units.filter(isCompiled).map(({ path }) => path),
    };
  }
  return compile(units.filter(({ path }, index) => index === 0 || path === driven));
}

/** Finds a file's types and its `main` by following its braces. A nested class is named as in `Outer$Inner`. */
function unitOf(path: string, text: string): Unit {
  const code = withoutComments(text);
  const openTypes: (string | undefined)[] = [];
  const types: string[] = [];
  const mains: string[] = [];
  let publicType: string | undefined;
  let declaredType: string | undefined;
  for (const [token, isPublic, name] of code.matchAll(TOKENS)) {
    if (name && openTypes.length === 0) types.push(name);
    if (name && openTypes.length === 0 && isPublic) publicType ??= name;
    if (token === "{") openTypes.push(declaredType);
    else if (token === "}") openTypes.pop();
    else if (!name) mains.push(openTypes.filter(Boolean).join("$"));
    declaredType = name;
  }
  const stem = publicType ?? stemOf(path).replace(/[^\p{L}\p{N}_$]|^(?=\d)/gu, "_");
  const folders = /^\s*package\s([^;]+);/.exec(code)?.[1]?.match(/[\p{L}\p{N}_$]+/gu) ?? [];
  const main = mains.find((each) => each === publicType) ?? mains[0];
  const mainClass = [...folders, main || stem].join(".");
  return { path, text, stagedPath: posix.join(...folders, `${stem}.java`), types, mainClass };
}

/** The compiler names a file by its path, and a stack trace by its name alone. */
function stagedAs(path: string, text: string): string[] {
  const { stagedPath } = unitOf(path, text);
  return [stagedPath, posix.basename(stagedPath)];
}

function lengthPrefixed(name: string): Buffer {
  return Buffer.concat([Buffer.of(Buffer.byteLength(name)), Buffer.from(name)]);
}

/**
 * By default the young generation takes a third of the heap, which would refuse one array that fits the memory limit.
 */
function memoryFlags({ memoryLimit }: Limits): string[] {
  return [`-Xmx${Math.ceil(memoryLimit)}m`, `-XX:MaxNewSize=${Math.ceil(memoryLimit / 8)}m`, "-Xms8m", "-Xss128m"];
}
