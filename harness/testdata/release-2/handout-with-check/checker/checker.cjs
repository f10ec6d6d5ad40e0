// driver.js
{
  const problem = { check: (input, output) => input === output ? void 0 : { message: { en: "not an echo", pt: "não é um eco" } } };
  const worded = (text) => text.pt ?? text.en ?? text.pt ?? text;
  const fs = require("fs");
  const read = (file) => fs.readFileSync(file, "utf8").replace(/^\ufeff/, "").replace(/\r\n?/g, "\n");
  try {
    const [input, output, answer] = process.argv.slice(2).map((file) => read(file));
    const finding = problem.check(input, output, answer || void 0);
    if (finding) console.error([finding.message, finding.hint].filter(Boolean).map(worded).join(". "));
    process.exitCode = finding ? 1 : 0;
  } catch (error) {
    console.error(String(error));
    process.exitCode = 3;
  }
}
