import { toolIsAtFault } from "../language/custom.ts";
import type { Language } from "../language/language.ts";
import { flagsFor, isAllowed, type LanguageSettings, languagesOf } from "../language/settings.ts";
import type { Runner } from "../launch/runner.ts";
import { type Message, Refusal } from "../message/message.ts";
import { remember } from "../system/collections.ts";
import { joinWords } from "../system/command-line.ts";
import { TRIAL_LIMITS, trial } from "./blank.ts";
import { toolchainOf } from "./build-context.ts";
import { compile, type Program } from "./compile.ts";
import { type BuildFailure, broken, complaint } from "./failure.ts";
import { fromText, type SourceSubmission } from "./submission.ts";

// A toolchain, and the flags that a course gives it, prove themselves before a program is blamed. Each proof has a
// launcher of its own, since the program under suspicion may have left its sandbox unusable.

const proofs = new Map<string, Promise<Message | undefined>>();

/** Refuses rules that no program could meet here: flags that the compiler does not take, or a missing tool. */
export async function checkLanguageSettings(rules: LanguageSettings, runner: Runner): Promise<void> {
  const ruled = languagesOf(rules).filter((language) => rules.languages?.[language.id] && isAllowed(language, rules));
  for (const language of ruled) {
    const { name, install, sample } = language;
    const isInstalled = await toolchainOf(language);
    if (!isInstalled && !sample) throw new Refusal({ code: "no-toolchain", language: name, install });
    // A built-in language that this machine lacks matters only if somebody uses it.
    const fault = isInstalled && (await toolchainFault(language, runner, flagsFor(language, rules)));
    if (fault) throw new Refusal(fault);
  }
}

/** Builds and runs the language's sample. */
export function toolchainFault(language: Language, runner: Runner, flags?: string[]): Promise<Message | undefined> {
  return remember(
    proofs,
    JSON.stringify([language.id, runner.confinement?.kind, flags]),
    async (): Promise<Message | undefined> => {
      const failure = await runner.confined(runner.confinement, (fresh) => trySample(language, fresh, flags));
      if (!failure || failure.verdict === "JE") return failure?.message;
      if (!flags) return broken(language, failure.message);
      const withOurFlags = await toolchainFault(language, runner);
      return (
        withOurFlags ?? { code: "bad-flags", language: language.name, flags: joinWords(flags), detail: failure.message }
      );
    },
  );
}

async function trySample(language: Language, runner: Runner, flags?: string[]): Promise<BuildFailure | undefined> {
  if (!language.sample) return undefined;
  const built = await compile(fromText(`sample${language.extensions[0]}`, language.sample), runner, { flags });
  if (built.kind === "failure") return built;
  const facts = await trial(built.invoke(TRIAL_LIMITS), runner);
  return facts.stdout.toString().trim() === "ok"
    ? undefined
    : { kind: "failure", verdict: "CE", message: complaint(facts) };
}

/** For a language with no sample: whether an empty program crashes just as this one does. */
export function runtimeFault(
  program: Program,
  submission: SourceSubmission,
  runner: Runner,
): Promise<Message | undefined> {
  const { language, source } = submission;
  const empty = { ...source, texts: new Map([[source.entry, ""]]) };
  return runner.confined(runner.confinement, async (fresh) => {
    const real = await trial(program.invoke(TRIAL_LIMITS), fresh);
    const built = await compile({ ...submission, source: empty }, fresh);
    const isComparable = built.kind === "program" && source.texts.get(source.entry)?.trim();
    const blank = isComparable ? await trial(built.invoke(TRIAL_LIMITS), fresh) : undefined;
    return toolIsAtFault(real, blank) ? broken(language, complaint(real)) : undefined;
  });
}
