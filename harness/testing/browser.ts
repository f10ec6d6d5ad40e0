// Starts a real browser, and slows it down as a busy machine does.
import { setTimeout as sleep } from "node:timers/promises";
import { type Browser, type BrowserContextOptions, chromium, firefox, type Page } from "playwright-core";
import { CHROMIUM, FIREFOX } from "./machine.ts";

const PAUSE_MS = 60;

/** Starts a browser with one tab, which is offline and waits as long as its test does. */
export async function openTab(
  name: "chromium" | "firefox",
  { downloadsPath, ...options }: BrowserContextOptions & { downloadsPath?: string } = {},
): Promise<Page> {
  // The channel drives an ordinary Firefox, where the default needs Playwright's own build. Later versions of
  // playwright-core than ours send a command that Firefox ESR lacks.
  const browser = await (name === "firefox"
    ? firefox.launch({ channel: "moz-firefox", executablePath: FIREFOX, downloadsPath })
    : chromium.launch({ executablePath: CHROMIUM, downloadsPath }));
  const page = await browser.newPage({ offline: true, ...options });
  page.setDefaultTimeout(0);
  return page;
}

export async function closeTab(page: Page): Promise<void> {
  await page.context().browser()?.close();
}

/**
 * Reloads a page while Chromium's main process keeps being paused, so that the page's script often runs before that
 * process knows of the page.
 */
export async function reloadWhileBusy(page: Page): Promise<void> {
  const session = await (page.context().browser() as Browser).newBrowserCDPSession();
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  const { id } = processInfo.find(({ type }) => type === "browser") as { id: number };
  let isLoading = true;
  const pauseRepeatedly = async (): Promise<void> => {
    while (isLoading) {
      process.kill(id, "SIGSTOP");
      await sleep(PAUSE_MS);
      process.kill(id, "SIGCONT");
      await sleep(1);
    }
  };
  const reloaded = page.reload({ waitUntil: "commit" }).finally(() => {
    isLoading = false;
  });
  await Promise.all([reloaded, pauseRepeatedly()]);
}
