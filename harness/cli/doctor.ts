import pMap from "p-map";
import { checkFindingTools } from "../diagnose/instrument.ts";
import { unmetLimits } from "../judge/machine.ts";
import type { Language } from "../language/language.ts";
import { LANGUAGES } from "../language/languages.ts";
import type { Confinement } from "../launch/confine.ts";
import { checkEnforcement } from "../launch/enforcement.ts";
import { type Runner, whySupervisorCannotStart, withRunner } from "../launch/runner.ts";
import { say } from "../message/message.ts";
import { DEFAULT_LIMITS } from "../problem/model.ts";
import { toolchainOf } from "../program/build-context.ts";
import { findSampleFault } from "../program/toolchain-fault.ts";
import { commandLabels as labels } from "../report/labels/commands.ts";
import { paint, print, printJson, progress, table } from "../report/terminal/output.ts";
import { visible } from "../text/visible.ts";

interface Capability {
  name: string;
  works: boolean;
  /** Where the tool is, or what to do about its absence. */
  detail: string;
}

const SANDBOX: Confinement = { kind: "sandbox", secrets: [] };

/** Tries each toolchain and protection by running it. The exit status is 0 even if some are missing. */
export async function doctor({ json }: { json?: boolean }): Promise<number> {
  progress(labels().trying);
  const unmet = unmetLimits(await checkEnforcement(undefined, DEFAULT_LIMITS));
  const noSandbox = await whySupervisorCannotStart(SANDBOX);
  const protections: Capability[] = [
    {
      name: "limits",
      works: unmet.length === 0,
      detail: unmet.map(say).join("\n") || labels().allLimits,
    },
    { name: "sandbox", works: !noSandbox, detail: noSandbox ?? labels().sandbox },
  ];
  const languages = await withRunner(2, (runner) => pMap(LANGUAGES, (each) => tryLanguage(each, runner, !noSandbox)));
  const working = LANGUAGES.filter((_, index) => languages[index]?.works);
  const findings = (await withRunner(2, (runner) => pMap(working, (each) => tryTools(each, runner)))).flat();
  if (json) {
    printJson({ languages, protections, findings });
    return 0;
  }
  printSection(labels().languages, languages);
  printSection(labels().protections, protections);
  if (findings.length > 0) printSection(labels().findings, findings);
  return 0;
}

function printSection(heading: string, capabilities: Capability[]): void {
  const rows = capabilities.map(({ name, works, detail }) => [
    works ? paint("green", "✓") : paint("red", "✗"),
    name,
    detail.split("\n").map(visible).join(" | "),
  ]);
  print(`${heading}\n${table(rows, "  ")}`);
}

/** The compiler features that findings rely on. */
async function tryTools(language: Language, runner: Runner): Promise<Capability[]> {
  const tools = await checkFindingTools(language, runner);
  if (!tools) return [];
  const { sanitizers, filling } = tools;
  return [
    {
      name: `${language.name} -fsanitize`,
      works: sanitizers,
      detail: sanitizers ? labels().sanitizers : labels().noSanitizers,
    },
    {
      name: `${language.name} -ftrivial-auto-var-init`,
      works: filling,
      detail: filling ? labels().filling : labels().noFilling,
    },
  ];
}

async function tryLanguage(language: Language, runner: Runner, hasSandbox: boolean): Promise<Capability> {
  const { name } = language;
  const fault = await findSampleFault(language, runner);
  if (fault) return { name, works: false, detail: say(fault) };
  const confined = hasSandbox && (await runner.withConfinement(SANDBOX, (inner) => findSampleFault(language, inner)));
  if (confined) return { name, works: false, detail: labels().onlyOutside(say(confined)) };
  return { name, works: true, detail: (await toolchainOf(language))?.runtime ?? "" };
}
