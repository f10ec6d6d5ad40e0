// A program and an interactor, each under a launcher of its own, with the harness passing their output across.
//
// Who ended first must not depend on a race. So neither side ever meets a broken pipe: output for a side that has ended
// is dropped. And when the program fails, the interactor's input is ended only once the interactor has read everything
// and waits for more. An interactor that ends before then has judged by the conversation alone, and counts as first.
import { type SideState, startClock, TICK_MS } from "./clock.ts";
import type { InteractiveInput, Launcher, RunControls, RunRequest, RunResult } from "./launch.ts";
import { openRecorder, type Speaker, type Transcript } from "./transcript.ts";

export type InteractiveRequest = Omit<RunRequest, "input">;

export interface Conversation {
  program: RunResult;
  interactor: RunResult;
  /**
   * The side that ended first, or null if the program ended with status 0 within its limits, when the order decides
   * nothing.
   */
  first: Speaker | null;
  /**
   * Whether the clock stopped the program while each side waited for the other. The value is null if the clock stopped
   * the program under a launcher that cannot tell why.
   */
  bothWaiting: boolean | null;
  transcript: Transcript;
}

/**
 * Under a launcher that cannot tell whether the interactor is waiting, a silence this long is taken to mean that it is.
 */
const ASSUME_WAITING_MS = 1000;

export async function converse(
  program: InteractiveRequest,
  programLauncher: Launcher,
  interactor: InteractiveRequest,
  interactorLauncher: Launcher,
): Promise<Conversation> {
  const recorder = openRecorder();
  const clock = startClock(program.limits, interactor.limits);
  /** The controls of each side that has not yet ended. */
  const running = new Map<Speaker, RunControls>();
  const stateOf = (side: Speaker): SideState =>
    running.has(side) ? (running.get(side)?.activity() ?? "unknown") : "ended";
  let hasProgramFailed = false;
  let isInteractorInputEnded = false;
  let bothWaiting: boolean | null = false;

  function inputOf(side: Speaker, other: Speaker): InteractiveInput {
    return {
      connect: (controls) => running.set(side, controls),
      onOutput(chunk) {
        running.get(other)?.write(chunk);
        recorder.record(side, chunk);
        clock.noteOutput(side);
      },
    };
  }

  function endInteractorInput(): void {
    if (isInteractorInputEnded || !running.has("interactor")) return;
    isInteractorInputEnded = true;
    running.get("interactor")?.endInput();
  }

  function tick(): void {
    const states = { program: stateOf("program"), interactor: stateOf("interactor") };
    for (const side of clock.tick(states)) {
      if (side === "program") bothWaiting = areBothWaiting(states);
      running.get(side)?.stop();
    }
    const seemsToWait = states.interactor === "unknown" && clock.silentMs() > ASSUME_WAITING_MS;
    if (hasProgramFailed && (states.interactor === "waiting" || seemsToWait)) endInteractorInput();
  }

  async function runProgram(): Promise<RunResult> {
    const run = await programLauncher.run({ ...program, input: inputOf("program", "interactor") });
    running.delete("program");
    hasProgramFailed = run.exitCode !== 0 || run.exceeded !== null;
    if (!hasProgramFailed) endInteractorInput();
    return run;
  }

  async function runInteractor(): Promise<RunResult> {
    const run = await interactorLauncher.run({ ...interactor, input: inputOf("interactor", "program") });
    running.delete("interactor");
    running.get("program")?.endInput();
    return run;
  }

  const timer = setInterval(tick, TICK_MS);
  const [programRun, interactorRun] = await Promise.all([runProgram(), runInteractor()]);
  clearInterval(timer);
  const first = isInteractorInputEnded ? "program" : "interactor";
  return {
    program: programRun,
    interactor: interactorRun,
    first: hasProgramFailed ? first : null,
    bothWaiting: programRun.exceeded === "wall" && bothWaiting,
    transcript: recorder.transcript(),
  };
}

function areBothWaiting({ program, interactor }: Record<Speaker, SideState>): boolean | null {
  if (interactor === "ended") return false;
  if (program === "unknown" || interactor === "unknown") return null;
  return program === "waiting" && interactor === "waiting";
}
