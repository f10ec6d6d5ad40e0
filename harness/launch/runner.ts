import { Semaphore } from "async-mutex";
import { messageOf, UserError } from "../system/errors.ts";
import type { Confinement } from "./confine.ts";
import { type Conversation, converse, type InteractiveRequest } from "./converse.ts";
import type { RunRequest, RunResult } from "./launch.ts";
import { openPool, type Pool, type Spares, withSpares } from "./pool.ts";
import { startSupervised } from "./supervised.ts";

/** Hands runs to launchers, no more than `jobs` at a time. */
export interface Runner {
  jobs: number;
  confinement: Confinement | undefined;
  /** Starts a launcher in the background, for a caller that has other work to do before its first run. */
  warmUp(): void;
  run(request: RunRequest, options?: RunOptions): Promise<RunResult>;
  /** Runs a program with its stdin and stdout crossed with an interactor's, as one job. The interactor is never confined. */
  converse(program: InteractiveRequest, interactor: InteractiveRequest, options?: RunOptions): Promise<Conversation>;
  /**
   * Calls `use` with a runner that shares this one's limit on jobs but none of its launchers, so that no other program
   * runs in its sandboxes meanwhile.
   */
  withConfinement<T>(confinement: Confinement | undefined, use: (runner: Runner) => Promise<T>): Promise<T>;
  /**
   * Calls `use` with a runner for one student, on which successive calls of `withConfinement`, all with one confinement,
   * reuse sandboxes. A sandbox is reused only if nothing is left in it, and one that has seen a hidden input serves only
   * hidden inputs.
   */
  withSharedSandboxes<T>(use: (runner: Runner) => Promise<T>): Promise<T>;
}

export interface RunOptions {
  /** The run waits until no other run is going, and no other starts until it ends. */
  alone?: boolean;
  /** The input is hidden. A sandbox that has seen one never runs a case whose output will be shown. */
  secret?: boolean;
}

/** What a runner shares with the runners that `withConfinement` makes from it. */
interface Shared {
  jobs: number;
  slots: Semaphore;
  /** The unconfined launchers, which run interactors. */
  trusted: Pool;
}

export function withRunner<T>(jobs: number, use: (runner: Runner) => Promise<T>): Promise<T> {
  const trusted = openPool(undefined);
  return useRunner({ jobs, slots: new Semaphore(jobs), trusted }, undefined, trusted, use);
}

/** Why the supervisor cannot start on this machine with this confinement. The result is undefined if it can start. */
export async function whySupervisorCannotStart(confinement: Confinement | undefined): Promise<string | undefined> {
  try {
    await (await startSupervised(confinement, [])).close();
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
}

export async function requireSandbox(confinement: Confinement, advice: string): Promise<void> {
  const obstacle = await whySupervisorCannotStart(confinement);
  if (obstacle !== undefined) throw new UserError(`no sandbox can start here: ${obstacle}. ${advice}`);
}

async function useRunner<T>(
  shared: Shared,
  confinement: Confinement | undefined,
  pool: Pool,
  use: (runner: Runner) => Promise<T>,
): Promise<T> {
  const { jobs, slots, trusted } = shared;

  /** A job that something outside may have killed is tried once more, in fresh launchers. The second result counts. */
  function runJob<R>(
    attempt: (fresh: boolean) => Promise<R>,
    runsOf: (result: R) => RunResult[],
    alone = false,
  ): Promise<R> {
    const attemptTwice = async (): Promise<R> => {
      const result = await attempt(false);
      return runsOf(result).some(wasCutShort) ? attempt(true) : result;
    };
    return slots.runExclusive(attemptTwice, alone ? jobs : 1);
  }

  function run(request: RunRequest, { alone, secret = false }: RunOptions = {}): Promise<RunResult> {
    const attempt = (fresh: boolean): Promise<RunResult> =>
      pool.borrow({ mounts: request.mounts, secret, fresh }, (launcher) => launcher.run(request));
    return runJob(attempt, (result) => [result], alone);
  }

  function runConversation(
    program: InteractiveRequest,
    interactor: InteractiveRequest,
    { alone, secret = false }: RunOptions = {},
  ): Promise<Conversation> {
    const attempt = (fresh: boolean): Promise<Conversation> =>
      pool.borrow({ mounts: program.mounts, secret, fresh }, (forProgram) =>
        trusted.borrow({ mounts: interactor.mounts, secret, fresh }, (forInteractor) =>
          converse(program, forProgram, interactor, forInteractor),
        ),
      );
    return runJob(attempt, (conversation) => [conversation.program, conversation.interactor], alone);
  }

  const runnerWith = (spares?: Spares): Runner => ({
    jobs,
    confinement,
    warmUp: pool.warmUp,
    run,
    converse: runConversation,
    withConfinement: (inner, useInner) =>
      useRunner(shared, inner, openPool(inner, inner?.kind === "sandbox" ? spares : undefined), useInner),
    withSharedSandboxes: (useSharing) => withSpares((own) => useSharing(runnerWith(own))),
  });

  try {
    return await use(runnerWith());
  } finally {
    await pool.close();
  }
}

/** A SIGKILL that no limit explains may be a person's, or the kernel's when the machine runs out of memory. */
function wasCutShort({ faultKind, signal, exceeded }: RunResult): boolean {
  return faultKind === "preparation" || (signal === "SIGKILL" && exceeded === null);
}
