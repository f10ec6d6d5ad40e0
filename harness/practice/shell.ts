// The markup that the page has before its script runs, so that it can be read while its tools load.
import { practiceLabels as labels } from "../report/labels/practice.ts";
import { type Markup, markup } from "../report/parts/markup.ts";
import { bullets } from "../report/parts/page.ts";
import type { PracticeLanguage } from "./model.ts";

export interface Shell {
  title: string;
  language: PracticeLanguage;
  /** The version of Python or of clang. */
  version: string;
  hasHiddenCases: boolean;
  exercises: { name: string; statement: Markup }[];
  licences: string;
}

export function shellMarkup({ title, language, version, hasHiddenCases, exercises, licences }: Shell): Markup {
  const words = labels();
  const tabs = exercises.map(
    ({ name }, index) => markup`<button data-exercise="${index}">${name} <span class="tag"></span></button>`,
  );
  const statements = exercises.map(
    ({ statement }, index) =>
      markup`<section class="statement" data-statement="${index}"${index > 0 && markup` hidden`}>${statement}</section>`,
  );
  return markup`<header>
<h1>${title}</h1>
<p class="faint">${words.onlyPractice} ${hasHiddenCases ? words.hiddenCases : words.maybeHiddenCases}</p>
<noscript><p class="notice none">${words.needsScript}</p></noscript>
${exercises.length > 1 && markup`<nav class="toolbar" aria-label="${words.exercises}">${tabs}</nav>`}
<p class="skip"><a href="#work">${words.yourProgram} ↓</a></p>
</header>
<main>
<div>${statements}</div>
<div id="work">
<section>
<h2>${words.yourProgram} <small id="loading">${words.loading[language]}</small></h2>
<div id="files" class="toolbar"></div>
<div id="editor" class="code"></div>
<div class="toolbar">
<button data-action="check" class="primary" aria-keyshortcuts="Control+Enter">${words.check}</button>
<button data-action="choose">${words.choose}</button>
<button data-action="save" id="save"></button>
<button data-action="restart">${words.restart}</button>
<button data-action="undo" id="undo" hidden>${words.undo}</button>
<input type="file" multiple hidden>
</div>
<p class="faint keys">${words.keys}</p>
<p id="no-storage" class="notice part" hidden>${words.noStorage}</p>
<p id="problem" class="notice none" role="alert"></p>
<p id="status" role="status"></p>
</section>
<section id="result" data-stale="${words.stale}" hidden></section>
<section><details><summary>${words.tryInput}</summary>
<label for="own-input" id="own-input-label" class="faint"></label>
<textarea id="own-input" rows="4" spellcheck="false" autocapitalize="off"></textarea>
<div class="toolbar"><button data-action="run">${words.run}</button></div>
<div id="own-result" aria-live="polite"></div>
</details></section>
</div>
</main>
<footer>
<details><summary>${words.differences}</summary>${bullets([...words.differencesIn[language](version), words.timeAndMemory])}</details>
<details><summary>${words.licences}</summary><pre>${licences}</pre></details>
</footer>`;
}
