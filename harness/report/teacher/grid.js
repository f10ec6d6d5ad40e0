// Runs in index.html, where it sorts and searches the table of students.
const body = document.querySelector("#grid tbody");
const headings = Array.from(document.querySelectorAll("#grid thead th"));
const searchBox = document.querySelector("#search");

// The table's order and search outlast a visit to a student's page.
const STORAGE_KEY = `grid ${location.pathname}`;
let view = { column: 0, sign: 0, query: "" };

function change(fields) {
  view = { ...view, ...fields };
  if (fields.sign) sort(view);
  search(view);
  sessionStorage.setItem(STORAGE_KEY, JSON.stringify(view));
}

// Cells with no value stay at the bottom.
function sort({ column, sign }) {
  for (const heading of headings) heading.ariaSort = null;
  headings[column].ariaSort = sign > 0 ? "ascending" : "descending";
  const value = (row) => row.cells[column].dataset.value ?? row.cells[column].textContent.trim();
  const order = headings[column].classList.contains("number")
    ? (a, b) => a.replace(",", ".") - b.replace(",", ".")
    : new Intl.Collator("pt", { numeric: true }).compare;
  const rows = students.map(({ row }) => [value(row), row]);
  rows.sort(([a], [b]) => (a === "") - (b === "") || sign * order(a, b));
  body.append(...rows.map(([, row]) => row));
}

// The collator takes Á for A, and also Ł for L and Ø for O, which Unicode does not split into a letter and an accent.
const { compare } = new Intl.Collator("en", { sensitivity: "base" });
const wordsOf = (text) => text.toUpperCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
const startsWith = (word, typed) => Array.from(word).some((_, end) => compare(word.slice(0, end + 1), typed) === 0);

// A name is found by its start, so that Sá does not find Rosa. Ids, and names in other scripts, by any part.
const fitsName = (word, typed) => (/^\p{Script=Latin}/u.test(typed) ? startsWith(word, typed) : word.includes(typed));

// A flag or a status needs a whole word or four letters, so that Sá does not find same-source.
const fitsTag = (word, typed) => (typed.length < 4 ? compare(word, typed) === 0 : startsWith(word, typed));

const students = Array.from(body.rows, (row) => ({
  row,
  names: wordsOf(row.dataset.names),
  tags: wordsOf(row.dataset.tags),
}));

function search({ query }) {
  for (const { row, names, tags } of students) {
    const fits = (typed) => names.some((word) => fitsName(word, typed)) || tags.some((word) => fitsTag(word, typed));
    row.hidden = !wordsOf(query).every(fits);
  }
  document.querySelector("#nobody").hidden = students.some(({ row }) => !row.hidden);
}

for (const [column, heading] of headings.entries()) {
  heading.addEventListener("click", () => change({ column, sign: heading.ariaSort === "ascending" ? -1 : 1 }));
}
searchBox.addEventListener("input", () => change({ query: searchBox.value }));

// After Back, the browser sets the box's text itself, and has done so by the time of this event.
addEventListener("pageshow", async () => {
  // Chromium cuts a file's page off from storage if the page uses it too early. Any answer from the browser ends that risk.
  await navigator.storage?.persisted().catch(() => {});
  searchBox.disabled = false;
  const stored = JSON.parse(sessionStorage.getItem(STORAGE_KEY));
  if (!stored || !headings[stored.column]) return;
  searchBox.value = stored.query;
  change(stored);
});
