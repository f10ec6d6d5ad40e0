// Sends the forms of a review page, and then draws the page anew with the grades that result.
// Whatever is typed in a form stays there until it has been saved.
{
  const all = (selector, root = document) => [...root.querySelectorAll(selector)];
  const words = document.querySelector("#bar").dataset;
  const typedInputs = (form) =>
    all("input[name]:not([type=hidden]), textarea", form).filter((input) => input.value !== input.defaultValue);
  const say = (text) => {
    document.querySelector("#status").textContent = text;
  };
  // A click on a line fills in its number, which is nothing to lose.
  const unsavedForms = () => all("form").filter((form) => typedInputs(form).some(({ name }) => name !== "line"));
  const hasUnsavedText = () => unsavedForms().length > 0;
  // A redraw keeps a fold closed only if the teacher closed it, and not if the server sent it closed.
  const noteServedState = (root) => {
    for (const details of all("details[data-id]", root)) details.dataset.served = details.open;
  };
  let saves = Promise.resolve();

  async function save(form) {
    const { id, action } = form.dataset;
    const inputs = all("[name]", form);
    const fields = Object.fromEntries(inputs.map(({ name, value }) => [name, value]));
    const was = Object.fromEntries(inputs.map((input) => [input.name, input.dataset.was ?? input.defaultValue ?? ""]));
    say(words.saving);
    const request = {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify({ action, fields, was }),
    };
    const response = await fetch("../save", request).catch(() => undefined);
    if (response?.ok) return showSaved(form, fields);

    const reason = `${words.notSaved} ${response ? await response.text() : words.noServer}`;
    // After a conflict the form must start from what the other side saved, so that saving again replaces that.
    if (response?.status === 409) await redraw(form);
    const output = document.querySelector(`form[data-id="${id}"] output`);
    if (output) output.value = reason;
    say(reason);
  }

  async function showSaved(form, sent) {
    for (const input of typedInputs(form)) input.defaultValue = sent[input.name];
    form.closest(".fold")?.removeAttribute("open");
    for (const unsaved of unsavedForms()) unsaved.closest(".fold")?.setAttribute("open", "");
    const mark = form.dataset.action === "manual" && sent.percent.replace("%", "").trim();
    const nextPage = mark && document.querySelector("#after-mark");
    // The class's page has a script of its own, which must run again.
    if (!hasUnsavedText() && (nextPage || document.querySelector("#grid"))) {
      const whose = document.querySelector("h1").textContent;
      sessionStorage.setItem("saved", nextPage ? `${words.saved} ${whose}: ${mark}%.` : words.saved);
      if (nextPage) location.assign(nextPage.href);
      else location.reload();
      // The form stays busy until the next page has come.
      return new Promise(() => {});
    }
    await redraw().catch(() => {});
    say(words.saved);
  }

  /** Replaces the page with a fresh one, and carries over what is typed, unfolded and in focus. */
  async function redraw(refused) {
    const response = await fetch(location.href);
    if (!response.ok) return;
    const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
    const twinOf = (element) => element && fresh.querySelector(`${element.localName}[data-id="${element.dataset.id}"]`);
    const twinInput = (input) => twinOf(input.form)?.querySelector(`[name="${input.name}"]`);
    noteServedState(fresh);
    for (const details of all("details[data-id]")) {
      if (details.open || details.dataset.served === "true") twinOf(details)?.toggleAttribute("open", details.open);
    }
    for (const input of all("form").flatMap(typedInputs)) {
      const twin = twinInput(input);
      // A form that is gone from the fresh page would take its text with it.
      if (!twin) return;
      twin.value = input.value;
      if (input.form !== refused) twin.dataset.was = input.dataset.was ?? input.defaultValue;
    }
    const focused = document.activeElement;
    const twinInFocus = focused.form && (twinInput(focused) ?? twinOf(focused.form)?.querySelector("button"));
    const summary = twinOf(focused.closest(".fold:not([open])"))?.querySelector("summary");
    const grid = document.querySelector("#students");
    if (grid) fresh.querySelector("#students").replaceWith(grid);
    const top = scrollY;
    document.body.replaceWith(fresh.body);
    scrollTo(0, top);
    (document.querySelector(".alone [name=percent]") ?? summary ?? twinInFocus)?.focus({ preventScroll: true });
  }

  /** Opens an exercise's form for a new comment: below a line of the source, if one is given. */
  function openComment(section, line) {
    const form = section?.querySelector("form[data-action=comment]");
    if (!form) return;
    const fold = form.closest(".fold");
    fold.open = true;
    if (line) {
      form.elements.line.value = all(":scope > p", line.parentElement).indexOf(line) + 1;
      if (form.elements.file) form.elements.file.value = line.parentElement.previousElementSibling.textContent;
      line.after(fold);
    }
    form.elements[line ? "text" : "line"].focus();
  }

  addEventListener("submit", (event) => {
    event.preventDefault();
    const { target: form, submitter } = event;
    if (form.ariaBusy || (submitter?.dataset.confirm && !confirm(submitter.dataset.confirm))) return;
    form.ariaBusy = "true";
    saves = saves.then(() => save(form)).catch(() => say(`${words.notSaved} ${words.noServer}`));
    saves.then(() => form.removeAttribute("aria-busy"));
  });

  addEventListener("change", ({ target }) => {
    const { text, points } = target.matches(".reuse") ? target.selectedOptions[0].dataset : {};
    if (text === undefined) return;
    target.form.elements.text.value = JSON.parse(text);
    target.form.elements.points.value = points;
  });

  addEventListener("click", ({ target }) => {
    const line = target.closest(".lines > p");
    if (line && !line.closest(".candidate") && getSelection().isCollapsed) openComment(line.closest("section"), line);
  });

  addEventListener("keydown", (event) => {
    const { key, target, ctrlKey, metaKey, altKey } = event;
    // A mark that is typed before its student's page has come would be lost, and the next would go to that student.
    if (target.matches(".alone [aria-busy] [name=percent]") && /^[\d.,]$/.test(key)) {
      sessionStorage.setItem("early", words.typedEarly);
      return event.preventDefault();
    }
    if (key === "Enter" && (ctrlKey || metaKey)) return target.form?.requestSubmit();
    if (key === "Escape") {
      target.closest(".fold")?.removeAttribute("open");
      return document.querySelector(".alone [name=percent]")?.focus();
    }
    // A letter means nothing in the field of a mark, so the shortcuts work there too.
    if (ctrlKey || metaKey || altKey || target.matches("input:not([name=percent]), textarea, select")) return;
    const link = all("[data-key]").find(({ dataset }) => dataset.key === key.toLowerCase());
    const alone = key.toLowerCase() === "c" && document.querySelector(".alone");
    if (link || alone) event.preventDefault();
    if (alone) openComment(alone);
    link?.click();
  });

  addEventListener("beforeunload", (event) => {
    if (hasUnsavedText()) event.preventDefault();
  });

  noteServedState(document);
  const [saved, early] = ["saved", "early"].map((name) => sessionStorage.getItem(name) ?? "");
  for (const name of ["saved", "early"]) sessionStorage.removeItem(name);
  say(`${saved} ${early}`.trim());
  const mark = early ? undefined : document.querySelector(".alone [name=percent]");
  mark?.focus({ preventScroll: true });
  mark?.select();
}
