// A program and an interactor, each under a launcher of its own, with the harness passing their output across.
//
// Who ended first must not depend on a race. So neither side ever meets a broken pipe: what it says to one that has ended
// is dropped. And the interactor is told that a failed program has ended only once it has read everything and waits for
// more. If it ends without being told, it has judged by the conversation alone, and counts as first.
import { openClock, type Sighting, TICK_MS } from "./clock.ts";
import type { InteractiveInput, Launcher, RunControls, RunRequest, RunResult } from "./launch.ts";
import { openRecorder, type Speaker, type Transcript } from "./transcript.ts";

export type InteractiveRequest = Omit<RunRequest, "input">;

export interface Conversation {
  program: RunResult;
  interactor: RunResult;
  /** Who ended first. Null if the program ended with status 0 within its limits: the order then decides nothing. */
  first: Speaker | null;
  /** The clock stopped the program while each side waited for the other. Null if it did, but the launcher cannot see why. */
  bothWaiting: boolean | null;
  transcript: Transcript;
}

/** Where we cannot see that the interactor waits, so much silence stands for it. */
const PATIENCE_MS = 1000;

export async function converse(
  program: InteractiveRequest,
  programLauncher: Launcher,
  interactor: InteractiveRequest,
  interactorLauncher: Launcher,
): Promise<Conversation> {
  const recorder = openRecorder();
  const clock = openClock(program.limits, interactor.limits);
  /** Of those that are running. */
  const ports = new Map<Speaker, RunControls>();
  const look = (side: Speaker): Sighting => (ports.has(side) ? (ports.get(side)?.activity() ?? "unknown") : "ended");
  let failed = false;
  let interactorTold = false;
  let bothWaiting: boolean | null = false;

  function lineOf(side: Speaker, other: Speaker): InteractiveInput {
    return {
      connect: (port) => ports.set(side, port),
      onOutput(chunk) {
        ports.get(other)?.write(chunk);
        recorder.record(side, chunk);
        clock.heard(side);
      },
    };
  }

  function tellInteractor(): void {
    if (interactorTold || !ports.has("interactor")) return;
    interactorTold = true;
    ports.get("interactor")?.endInput();
  }

  function tick(): void {
    const seen = { program: look("program"), interactor: look("interactor") };
    for (const side of clock.tick(seen)) {
      if (side === "program") bothWaiting = areBothWaiting(seen);
      ports.get(side)?.stop();
    }
    const seemsToWait = seen.interactor === "unknown" && clock.silentMs() > PATIENCE_MS;
    if (failed && (seen.interactor === "waiting" || seemsToWait)) tellInteractor();
  }

  async function runProgram(): Promise<RunResult> {
    const facts = await programLauncher.run({ ...program, input: lineOf("program", "interactor") });
    ports.delete("program");
    failed = facts.exitCode !== 0 || facts.exceeded !== null;
    if (!failed) tellInteractor();
    return facts;
  }

  async function runInteractor(): Promise<RunResult> {
    const facts = await interactorLauncher.run({ ...interactor, input: lineOf("interactor", "program") });
    ports.delete("interactor");
    ports.get("program")?.endInput();
    return facts;
  }

  const timer = setInterval(tick, TICK_MS);
  const [programFacts, interactorFacts] = await Promise.all([runProgram(), runInteractor()]);
  clearInterval(timer);
  const first = interactorTold ? "program" : "interactor";
  return {
    program: programFacts,
    interactor: interactorFacts,
    first: failed ? first : null,
    bothWaiting: programFacts.exceeded === "wall" && bothWaiting,
    transcript: recorder.transcript(),
  };
}

function areBothWaiting({ program, interactor }: Record<Speaker, Sighting>): boolean | null {
  if (interactor === "ended") return false;
  if (program === "unknown" || interactor === "unknown") return null;
  return program === "waiting" && interactor === "waiting";
}
