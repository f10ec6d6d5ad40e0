import { once } from "node:events";
import { readdirSync } from "node:fs";
import { request } from "node:http";
import { createServer } from "node:net";
import { networkInterfaces } from "node:os";
import { execa, type ResultPromise } from "execa";
import { afterAll, beforeAll, expect, test } from "vitest";
import { CLI, until, workspace } from "../testing/cli.ts";

const HAS_IPV6 = Object.values(networkInterfaces()).some((list) => list.some(({ address }) => address === "::1"));
const SUM = { name: "A. Sum", timeLimit: 1500, memoryLimit: 128, tests: [{ input: "1 2\n", output: "3\n" }] };

const w = workspace({ "sum.js": "console.log(3);", "contest/taken/notes.txt": "mine" });
let listener: ResultPromise;
let port = 0;
let said = "";

beforeAll(async () => {
  listener = execa(process.execPath, [CLI, "listen", "contest", "--port", "0"], { cwd: w.root, reject: false });
  listener.stdout.on("data", (chunk) => {
    said += chunk;
  });
  await until(() => said.includes("custom ports"));
  port = Number(/port (\d+)/.exec(said)[1]);
});

afterAll(async () => {
  listener.kill();
  await listener;
});

/** The status of the answer to a request such as the extension makes. */
async function post(task, { headers, ...options } = {}) {
  const usual = { "content-type": "application/json", origin: "chrome-extension://abc", host: `localhost:${port}` };
  const sent = request({ host: "127.0.0.1", port, method: "POST", headers: { ...usual, ...headers }, ...options });
  // A server that refuses a large request hangs up while it is still being sent.
  sent.on("error", () => {}).end(typeof task === "string" ? task : JSON.stringify(task));
  const [response] = await once(sent, "response").catch(() => [{ statusCode: "hung up", resume() {} }]);
  response.resume();
  return response.statusCode;
}

const saved = () => readdirSync(w.path("contest"));

test("a problem is saved with its limits and visible samples, and the printed command tests it", async () => {
  expect(await post(SUM)).toBe(200);
  await until(() => said.includes("test ./contest/a-sum main.cpp"));
  expect(await w.test(["./contest/a-sum", "sum.js"])).toMatchObject({
    verdict: "AC",
    limits: { timeLimit: 1.5, memoryLimit: 128 },
    cases: [{ name: "sample/1", group: "sample" }],
  });
});

test("a contest's problems may come at once, and names that meet overwrite nothing", async () => {
  const tasks = ["1", "2", "2"].map((output) => ({ name: "Taken", tests: [{ input: "", output }], timeLimit: null }));
  expect(await Promise.all(tasks.map((task) => post(task)))).toEqual([200, 200, 200]);
  expect(saved().filter((name) => name.startsWith("taken"))).toEqual(["taken", "taken-2", "taken-3"]);
  expect(readdirSync(w.path("contest/taken"))).toEqual(["notes.txt"]);
  expect(["2", "3"].map((number) => w.read(`contest/taken-${number}/sample/1.out`)).sort()).toEqual(["1", "2"]);
});

test.each([
  ["../../up\\C:*?\u001b[2J", "up-c-2j"],
  ["NUL.", "nul-problem"],
  ["Ação é já", "acao-e-ja"],
  ["Б. Задача", "б-задача"],
  ["..", "problem"],
  ["𠮷".repeat(300), "𠮷".repeat(60)],
])("a name such as %j becomes a safe folder", async (name, folder) => {
  expect(await post({ ...SUM, name })).toBe(200);
  expect(saved()).toContain(folder);
  await until(() => said.includes(`/${folder} `));
  expect(said).not.toContain("\u001b[2J");
});

test("an interactive problem gets a note", async () => {
  await post({ ...SUM, name: "Guess", interactive: true });
  await until(() => said.includes("/guess "));
  expect(said).toMatch(/guess main\.cpp\n.*it is interactive/);
});

test.each([
  ["a page's origin", 403, { headers: { origin: "https://example.com" } }],
  ["a sandboxed page's origin", 403, { headers: { origin: "null" } }],
  ["another host's name", 403, { headers: { host: "localhost.example.com" } }],
  ["a form's content type", 415, { headers: { "content-type": "text/plain; application/json" } }],
  ["a preflight's method", 405, { method: "OPTIONS" }],
  ["a length over the cap", 413, { headers: { "content-length": 2 ** 30 } }],
])("a request with %s is refused", async (_, status, options) => {
  expect(await post({ ...SUM, name: "refused" }, options)).toBe(status);
  expect(saved()).not.toContain("refused");
});

test("a request that is too large or is no problem is refused, and the next is heard", async () => {
  const large = { name: "large", tests: [{ input: "x".repeat(17 * 2 ** 20), output: "" }] };
  expect([413, "hung up"]).toContain(await post(large, { headers: { "transfer-encoding": "chunked" } }));
  expect([await post("{"), await post({ name: "large" }), await post(SUM)]).toEqual([400, 400, 200]);
  expect(saved()).not.toContain("large");
});

test.skipIf(!HAS_IPV6)("localhost may be ::1", async () => {
  expect(await post(SUM, { host: "::1" })).toBe(200);
});

test("it holds the port on localhost only, and a second listener says that it is taken", async () => {
  // A server on every address would have this one too. Only Linux has it without being told.
  if (process.platform === "linux") {
    const other = createServer().listen(port, "127.0.0.2");
    await once(other, "listening");
    other.close();
  }
  expect(await w.judge(["listen", "--port", String(port)])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining(`no free port among ${port}`),
  });
});

test.each([
  ["がんばれ", "がんばれ"],
  ["Мой край", "мой-край"],
  ["हिन्दी", "हिन्दी"],
])("the title %s keeps its letters", async (name, folder) => {
  await post({ ...SUM, name });
  expect(saved()).toContain(folder);
});

test("a batch that stops short is said to, and a whole one is not", async () => {
  for (const name of ["whole 1", "whole 2"]) await post({ ...SUM, name, batch: { id: "whole", size: 2 } });
  for (const name of ["short 1", "short 2"]) await post({ ...SUM, name, batch: { id: "short", size: 3 } });
  await until(() => said.includes("2 of the 3"));
  expect(said.match(/only \d of the \d/g)).toEqual(["only 2 of the 3"]);
});
