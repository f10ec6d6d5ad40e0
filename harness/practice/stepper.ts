// The controls for going forward and back through a recorded run.
import type { Extension } from "@codemirror/state";
import { practiceLabels as labels } from "../report/labels/practice.ts";
import { type Markup, markup } from "../report/parts/markup.ts";
import { visible } from "../text/visible.ts";
import { fill, find, onClick } from "./dom.ts";
import { openEditor } from "./editor.ts";
import type { Sources } from "./model.ts";
import type { Recording, Step, Variables } from "./steps.ts";

/** How much of the output is shown before its first wrong character, and from there on. */
const SHOWN_CHARACTERS = 2000;

export function openStepper(parent: HTMLElement, recording: Recording, { texts }: Sources, language: Extension): void {
  const { steps, skipped, isCut, wrongStep } = recording;
  const words = labels().stepper;
  fill(
    parent,
    markup`<div class="toolbar">
<button data-move="-1">← ${words.back}</button>
<input type="range" min="0" max="${steps.length - 1}" aria-label="${words.step}">
<button data-move="1">${words.forward} →</button>
<button data-wrong>${words.toWrongStep}</button>
</div>
<p class="position" aria-live="polite"></p><div class="code"></div><div class="state columns"></div>
${(skipped > 0 || isCut) && markup`<p class="faint">${words.kept(skipped + 1, skipped + steps.length)}</p>`}`,
  );
  const slider = find<HTMLInputElement>("input", parent);
  const code = openEditor(find(".code", parent), { language, label: words.source });
  let shownFile: string | undefined;

  function goTo(wanted: number): void {
    const index = Math.max(0, Math.min(wanted, steps.length - 1));
    const step = steps[index] as Step;
    slider.valueAsNumber = index;
    if (step.file !== shownFile) code.show(texts.get(step.file) ?? "");
    shownFile = step.file;
    code.mark([step.line]);
    code.reveal(step.line);
    const place = words.position(skipped + index + 1, step.line, texts.size > 1 ? step.file : undefined);
    fill(find(".position", parent), markup`${place} ${outcomeMarkup(step)}`);
    fill(find(".state", parent), stateMarkup(step, steps.slice(0, index), recording));
  }

  slider.addEventListener("input", () => goTo(slider.valueAsNumber));
  onClick(parent, "move", (by) => goTo(slider.valueAsNumber + Number(by)));
  onClick(parent, "wrong", () => goTo(wrongStep));
  goTo(wrongStep);
  slider.focus();
}

function outcomeMarkup({ function: name, returned, raised }: Step): Markup | undefined {
  const words = labels().stepper;
  if (raised !== undefined) return markup`${words.raised} <code class="none">${raised}</code>`;
  return returned === undefined
    ? undefined
    : markup`${words.returned(name ?? "")} <code class="part">${returned}</code>`;
}

function stateMarkup(step: Step, earlier: Step[], { outputAt }: Recording): Markup {
  const words = labels().stepper;
  const inSameFunction = earlier.findLast((each) => each.function === step.function);
  const tables = [
    step.locals && variableTable(words.locals(step.function ?? ""), step.locals, inSameFunction?.locals),
    (step.globals.length > 0 || !step.locals) && variableTable(words.globals, step.globals, earlier.at(-1)?.globals),
  ];
  const [right, wrong] = outputAt(step);
  const show = (text: string): string => text.split("\n").map(visible).join("\n");
  const start = (right.length > SHOWN_CHARACTERS ? "…" : "") + show(right.slice(-SHOWN_CHARACTERS));
  const output = markup`${start}<mark class="none">${show(wrong.slice(0, SHOWN_CHARACTERS))}</mark>`;
  return markup`<div>${tables}</div>
<figure><figcaption>${words.output}</figcaption><div class="printed"><pre>\n${output}</pre></div></figure>`;
}

/** A value that differs from the one `before` is coloured. */
function variableTable(title: string, variables: Variables, before: Variables = []): Markup {
  const oldValues = new Map(before);
  const rows = variables.map(
    ([name, value]) =>
      markup`<small>${name}</small><code>${oldValues.get(name) === value ? value : markup`<mark class="part">${value}</mark>`}</code>`,
  );
  const content = rows.length > 0 ? rows : markup`<small class="place">${labels().stepper.noVariables}</small>`;
  return markup`<figure><figcaption>${title}</figcaption><div class="excerpt">${content}</div></figure>`;
}
