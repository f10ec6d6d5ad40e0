// Runs in index.html. A click on a heading sorts the grid by its column; cells with no value stay at the bottom.
for (const heading of document.querySelectorAll("#students thead th")) {
  heading.addEventListener("click", () => {
    const sign = heading.ariaSort === "ascending" ? -1 : 1;
    for (const other of heading.parentElement.children) other.ariaSort = null;
    heading.ariaSort = sign > 0 ? "ascending" : "descending";
    const body = document.querySelector("#students tbody");
    const value = (row) =>
      row.cells[heading.cellIndex].dataset.value ?? row.cells[heading.cellIndex].textContent.trim();
    const order = heading.classList.contains("number")
      ? (a, b) => a.replace(",", ".") - b.replace(",", ".")
      : new Intl.Collator("pt", { numeric: true }).compare;
    const rows = Array.from(body.rows, (row) => [value(row), row]);
    rows.sort(([a], [b]) => (a === "") - (b === "") || sign * order(a, b));
    body.append(...rows.map(([, row]) => row));
  });
}

// The search box keeps the students who have every word typed, whatever its case and accents.
const fold = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
const students = Array.from(document.querySelectorAll("#students tbody tr"), (row) => [row, fold(row.dataset.words)]);
document.querySelector("#search").addEventListener("input", ({ target }) => {
  const wanted = fold(target.value).split(/\s+/);
  for (const [row, words] of students) row.hidden = !wanted.every((word) => words.includes(word));
  document.querySelector("#nobody").hidden = students.some(([row]) => !row.hidden);
});
