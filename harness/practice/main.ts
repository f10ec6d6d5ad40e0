// The practice page's script: it ties the editor, the student's files and the checks to the markup of shell.ts.
import { succeeded } from "../language/language.ts";
import { askForLocale } from "../message/locale.ts";
import type { CaseData } from "../problem/model.ts";
import { buildFailureOf } from "../program/failure.ts";
import { practiceLabels as labels } from "../report/labels/practice.ts";
import { markup } from "../report/parts/markup.ts";
import { buildFailureMarkup } from "../report/parts/result-markup.ts";
import { countPassed } from "../report/parts/result-text.ts";
import { messageOf } from "../system/errors.ts";
import { decodeOutput } from "../text/output.ts";
import { excerpt } from "../text/visible.ts";
import { type CheckOptions, checkProgram, type PracticeResult } from "./check.ts";
import { fill, find, onClick } from "./dom.ts";
import { openEditor } from "./editor.ts";
import {
  type Draft,
  download,
  exerciseNamedBy,
  loadDraft,
  readChosen,
  storageReady,
  storeDraft,
  withChosen,
} from "./files.ts";
import { load } from "./launcher.ts";
import { CHECKS, decodePractice, type PracticeExercise, type Sources } from "./model.ts";
import { checkMarkup, isRight, runMarkup } from "./result.ts";
import { openStepper } from "./stepper.ts";
import { recordSteps } from "./steps.ts";
import { buildSolution, type PageToolchain } from "./toolchain.ts";

/** One exercise, with the student's work on it. */
interface Tab {
  exercise: PracticeExercise;
  storageKey: string;
  checkFunction: CheckOptions["checkFunction"];
  draft: Draft;
  /** What the draft was before a chosen file or the starter code replaced it. */
  replaced?: Draft;
  last?: { check: PracticeResult; sources: Sources };
  running?: AbortController;
}

export async function start(toolchain: PageToolchain): Promise<void> {
  await storageReady();
  const { id, locale, language, exercises } = decodePractice(find("#practice").textContent);
  askForLocale(locale);
  const tabs = exercises.map((exercise, index): Tab => {
    const storageKey = `stdio-judge ${id} ${exercise.name}`;
    const checkFunction = Reflect.get(globalThis, CHECKS)?.[index];
    return { exercise, storageKey, checkFunction, draft: loadDraft(storageKey) ?? exercise.starter };
  });
  let current = tabs[0] as Tab;
  let openFile = current.draft.entry;
  const [result, status] = [find("#result"), find("#status")];
  const ownInput = find<HTMLTextAreaElement>("#own-input");
  const editor = openEditor(find("#editor"), { language: toolchain.editor(), label: labels().yourProgram, onEdit });

  function onEdit(text: string): void {
    keep(current, { entry: current.draft.entry, texts: new Map(current.draft.texts).set(openFile, text) });
    result.classList.add("stale");
  }

  function keep(tab: Tab, draft: Draft): void {
    tab.draft = draft;
    find("#no-storage").hidden = storeDraft(tab.storageKey, draft);
    drawStates();
  }

  function drawStates(): void {
    for (const [index, element] of document.querySelectorAll("[data-exercise] .tag").entries()) {
      const { draft, exercise } = tabs[index] as Tab;
      const isStarted = [...draft.texts].some(([name, text]) => text !== exercise.starter.texts.get(name));
      const { outcome } = draft;
      element.textContent = outcome ? `${outcome.passed}/${outcome.total}` : isStarted ? labels().draft : "";
      const shade = outcome && (outcome.isRight ? "full" : outcome.passed > 0 ? "part" : "none");
      element.className = `tag ${shade ?? ""}`;
    }
  }

  function show(tab: Tab, file = tab.draft.entry): void {
    if (tab !== current) find("#own-result").replaceChildren();
    [current, openFile] = [tab, file];
    const index = String(tabs.indexOf(tab));
    for (const each of document.querySelectorAll<HTMLElement>("[data-statement]"))
      each.hidden = each.dataset.statement !== index;
    for (const each of document.querySelectorAll<HTMLElement>("[data-exercise]"))
      each.ariaPressed = String(each.dataset.exercise === index);
    const names = [...tab.draft.texts.keys()];
    const buttons = names.map(
      (name) => markup`<button data-open="${name}" aria-pressed="${String(name === file)}">${name}</button>`,
    );
    fill(find("#files"), markup`${names.length > 1 && buttons}`);
    find("#save").textContent = labels().saveAs(savedName());
    find("#undo").hidden = !tab.replaced;
    find("#own-input-label").textContent = tab.exercise.calls ? labels().ownCall : labels().ownInput;
    ownInput.placeholder = excerpt(decodeOutput(tab.exercise.cases[0]?.input ?? new Uint8Array()), 3);
    editor.show(tab.draft.texts.get(file) ?? "");
    drawResult();
  }

  function savedName(): string {
    return openFile === current.draft.entry ? current.exercise.fileName : openFile;
  }

  function drawResult(): void {
    const { last, exercise, draft, running } = current;
    result.hidden = !last && (running?.signal.aborted ?? true);
    const isFresh = last?.sources.texts === draft.texts;
    result.classList.toggle("stale", Boolean(last) && !isFresh);
    fill(
      result,
      last ? checkMarkup(last.check, exercise, language === "python") : markup`<h2>${labels().preparing}</h2>`,
    );
    const findings = isFresh ? last.check.findings : [];
    editor.mark(findings.flatMap(({ file, line }) => (file === openFile && line ? line : [])));
  }

  async function check(tab: Tab): Promise<void> {
    const { exercise, checkFunction, draft: sources } = tab;
    tab.running?.abort();
    const running = new AbortController();
    const { signal } = running;
    tab.running = running;
    const update = (soFar: PracticeResult | undefined): void => {
      signal.throwIfAborted();
      tab.last = soFar && { check: soFar, sources };
      if (tab === current) drawResult();
    };
    update(undefined);
    if (tab === current) announceResult();
    const options = { checkFunction, signal, onProgress: update };
    const done = await checkProgram(toolchain, exercise, sources, options).catch((error) => {
      update(undefined);
      running.abort();
      drawResult();
      throw error;
    });
    update(done);
    if (tab === current) announceResult();
    const outcome = { passed: countPassed(done.cases), total: exercise.cases.length, isRight: isRight(done) };
    if (tab.draft.texts === sources.texts) keep(tab, { ...sources, outcome });
  }

  /** A screen reader says the result's heading, and a small screen scrolls to it. */
  function announceResult(): void {
    const heading = find("h2", result);
    status.textContent = heading.textContent;
    heading.scrollIntoView({ block: "nearest" });
  }

  function replaceDraft(tab: Tab, draft: Draft): void {
    tab.replaced = tab.draft;
    keep(tab, draft);
    show(tab);
  }

  /** A file that is named for an exercise goes to that one. The others go with such a file, or to the open exercise. */
  async function take(files: File[]): Promise<void> {
    const chosen = [...(await readChosen(files, [...toolchain.extensions, ...(toolchain.partExtensions ?? [])]))];
    const namedTab = (name: string): Tab | undefined =>
      tabs.find(({ exercise }) => exercise === exerciseNamedBy(name, exercises));
    const named = tabs.filter((tab) => chosen.some(([name]) => namedTab(name) === tab));
    const targets = named.length > 0 || chosen.length === 0 ? named : [current];
    for (const tab of targets.toReversed()) {
      const own = new Map(chosen.filter(([name]) => (namedTab(name) ?? tab) === tab));
      replaceDraft(tab, withChosen(tab.draft, own, toolchain.extensions[0] as string));
    }
    await Promise.all(targets.map(check));
  }

  async function runOnOwnInput(): Promise<void> {
    const { exercise, draft } = current;
    const shown = find("#own-result");
    fill(shown, markup`<p class="faint">${labels().preparing}</p>`);
    const text = ownInput.value.replace(/(?<=[^\n])$/, "\n");
    const { outcome, run } = await buildSolution(toolchain, exercise, draft);
    const data = { args: [], input: new TextEncoder().encode(text), files: exercise.files };
    if (succeeded(outcome)) fill(shown, runMarkup(await run(data), exercise));
    else fill(shown, buildFailureMarkup(buildFailureOf(outcome, toolchain.diagnostics).message));
  }

  async function stepThrough(index: number, parent: HTMLElement): Promise<void> {
    const { exercise, last } = current;
    const caseResult = last?.check.cases[index];
    if (!caseResult) return;
    fill(parent, markup`<p class="faint">${labels().stepper.recording}</p>`);
    const data = exercise.cases[index] as CaseData<Uint8Array>;
    const recording = await recordSteps(last.check.build, exercise, last.sources, data, caseResult);
    if (recording) openStepper(parent, recording, last.sources, toolchain.editor());
    else fill(parent, markup`<p>${labels().stepper.nothingRecorded}</p>`);
  }

  /** Shows the student why an action failed. A check that a newer one has replaced is no failure. */
  function attempt(action: Promise<unknown>): void {
    const problem = find("#problem");
    problem.textContent = "";
    action.catch((error) => {
      if (error.name !== "AbortError") problem.textContent = labels().failed(messageOf(error));
    });
  }

  const actions: Record<string, () => unknown> = {
    check: () => attempt(check(current)),
    choose: () => picker.click(),
    save: () => download(savedName(), current.draft.texts.get(openFile) ?? ""),
    restart: () => replaceDraft(current, current.exercise.starter),
    undo: () => replaceDraft(current, current.replaced ?? current.draft),
    run: () => attempt(runOnOwnInput()),
  };
  const { body } = document;
  const picker = find<HTMLInputElement>("input[type=file]");
  onClick(body, "action", (name) => actions[name]?.());
  onClick(body, "exercise", (index) => show(tabs[Number(index)] as Tab));
  onClick(body, "open", (file) => show(current, file));
  onClick(body, "step", (index, button) =>
    attempt(stepThrough(Number(index), button.closest(".stepper") as HTMLElement)),
  );
  onClick(body, "line", (line, { dataset }) => {
    if (dataset.in !== openFile) show(current, dataset.in);
    editor.moveCursor(Number(line));
  });
  picker.addEventListener("change", () => {
    attempt(take([...(picker.files ?? [])]));
    // The same file can then be chosen again after an edit.
    picker.value = "";
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    attempt(take([...event.dataTransfer.files]));
  });
  addEventListener("keydown", ({ key, ctrlKey, metaKey, target }) => {
    if (key === "Enter" && (ctrlKey || metaKey)) actions[target === ownInput ? "run" : "check"]?.();
  });

  show(current);
  drawStates();
  find("#no-storage").hidden = storeDraft("stdio-judge");
  const loading = Promise.all(toolchain.workers.map(load)).then(toolchain.warmUp);
  attempt(loading.then(() => find("#loading").remove()));
}
