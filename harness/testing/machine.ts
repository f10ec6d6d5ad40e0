import { findTool } from "../system/tools.ts";

/** What `setup.ts` found, once for all the test files. */
const present: Record<string, boolean> = JSON.parse(process.env.TEST_MACHINE ?? "{}");

export const CHROMIUM = findTool(["chromium", "chromium-browser", "google-chrome"]);
present.chromium = CHROMIUM !== undefined;

/** What npm needs in its environment to reach a registry. */
export const REGISTRY_ENV = { NODE_EXTRA_CA_CERTS: process.env.TEST_CA_CERTS || undefined };

export const FIREFOX = findTool(["firefox-esr", "firefox"]);
present.firefox = FIREFOX !== undefined;

/** For `test.skipIf`. Each need is a language, a program on the PATH, "chromium", "firefox", or a key of `survey` in `setup.ts`. */
export function lacks(...needs: string[]): boolean {
  return needs.some((need) => !(present[need] ?? findTool([need])));
}
