// Serves a grading's pages, with controls, to the teacher's browser alone. Pages are drawn from the grading and never
// read by a path that a request names, so nothing else on the disk can be asked for.
import { randomBytes, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import * as v from "valibot";
import { feedbackPage } from "../report/student/feedback-page.ts";
import { classPage } from "../report/teacher/class-page.ts";
import { pairPath, pairsWithPages, studentPath } from "../report/teacher/links.ts";
import { pairPage } from "../report/teacher/pair-page.ts";
import { studentPage } from "../report/teacher/student-page.ts";
import { messageOf, UserError } from "../system/errors.ts";
import { isFile, MB } from "../system/files.ts";
import { act, Conflict } from "./actions.ts";
import { formControls, MARKING_PAGE } from "./forms.ts";
import { DOWNLOADS, exercisePage, markingPage } from "./marking-page.ts";
import type { ReviewState, Session } from "./session.ts";

interface Reply {
  status?: number;
  type?: string;
  body: string | Buffer;
}

const HOST = "127.0.0.1";
const FIELDS = v.record(v.string(), v.string());
const SAVE = v.object({ action: v.string(), fields: FIELDS, was: FIELDS });

/** The address holds the secret, so no page may pass it on, and no other site may frame, embed or keep a reply. */
const HEADERS = {
  "cache-control": "no-store",
  "content-security-policy": "frame-ancestors 'none'",
  "cross-origin-opener-policy": "same-origin",
  "cross-origin-resource-policy": "same-origin",
  "referrer-policy": "same-origin",
  "x-content-type-options": "nosniff",
};

/** Returns the address of the class's page. Every path starts with a secret, which is new each time. */
export async function serve(session: Session, port: number): Promise<string> {
  const root = `/${randomBytes(24).toString("base64url")}/`;
  const server = createServer(async (request, response) => {
    const reply = await answer(request).catch((error): Reply => ({ status: 500, body: messageOf(error) }));
    const { status = 200, type = "text/plain; charset=utf-8", body } = reply;
    response.writeHead(status, { ...HEADERS, "content-type": type }).end(body);
  }).listen(port, HOST);
  await once(server, "listening").catch((error) => {
    throw new UserError(`cannot listen on port ${port} (${error.code}); choose another with --port`);
  });
  const { port: bound } = server.address() as AddressInfo;

  async function answer(request: IncomingMessage): Promise<Reply> {
    if (!isTeachers(request, root)) return { status: 403, body: "Open the address that judge review printed." };
    const { pathname, searchParams } = new URL(`http://${HOST}/${request.url?.slice(root.length)}`);
    if (request.method === "POST" && pathname === "/save") return save(request, session);
    if (DOWNLOADS.includes(pathname.slice(1))) await session.flush();
    const found = request.method === "GET" && findPage(await session.refresh(), pathname.slice(1), searchParams);
    return found || { status: 404, body: "This grading has no such page." };
  }

  return `http://${HOST}:${bound}${root}index.html`;
}

/** Another site's page lacks the secret. Even with it, the page's request would carry that site's name. */
function isTeachers({ url = "", headers: { host = "", origin } }: IncomingMessage, root: string): boolean {
  const given = Buffer.from(url).subarray(0, root.length);
  const hasSecret = given.length === root.length && timingSafeEqual(given, Buffer.from(root));
  return hasSecret && /^(127\.0\.0\.1|localhost):\d+$/.test(host) && [undefined, `http://${host}`].includes(origin);
}

async function save(request: IncomingMessage, session: Session): Promise<Reply> {
  const { "content-type": type, "content-length": length } = request.headers;
  if (type !== "application/json" || !(Number(length) <= MB))
    return { status: 400, body: "Expected JSON, of at most 1 MB." };
  try {
    const { action, ...submitted } = v.parse(SAVE, await json(request));
    act(action, submitted, await session.refresh());
  } catch (error) {
    return { status: error instanceof Conflict ? 409 : 400, body: messageOf(error) };
  }
  await session.refresh();
  return { body: "" };
}

function findPage(state: ReviewState, encodedPath: string, query: URLSearchParams): Reply | undefined {
  const { grading, out } = state;
  const path = decodeURIComponent(encodedPath);
  const html = (body: string | undefined): Reply | undefined =>
    body ? { type: "text/html; charset=utf-8", body } : undefined;
  if (path === "index.html" || path === "") return html(classPage(grading, formControls(state)));
  if (path === `review/${MARKING_PAGE}`) return html(markingPage(state));
  if (DOWNLOADS.includes(path) && isFile(join(out, path))) {
    return { type: "application/octet-stream", body: readFileSync(join(out, path)) };
  }
  for (const student of grading.students) {
    if (path === `feedback/${student.key}.html`) return html(feedbackPage(grading, student));
    if (path !== `review/${studentPath(student)}`) continue;
    const exercise = query.get("exercise");
    return html(
      exercise === null ? studentPage(grading, student, formControls(state)) : exercisePage(state, student, exercise),
    );
  }
  const pair = pairsWithPages(grading).find((each) => path === `review/${pairPath(each)}`);
  return html(pair && pairPage(grading, pair));
}
