// Drives a practice page in a real browser, as a student does.
import type { Frame, Page } from "playwright-core";
import type { Tree } from "./cli.ts";

/** Waits until the page's tools have loaded, or have failed to. */
export async function loaded(page: Page | Frame): Promise<void> {
  await page.waitForSelector("#problem:not(:empty), body:has(#editor):not(:has(#loading))");
}

/** Chooses files, which checks them. */
export function choose(page: Page | Frame, files: Tree): Promise<string> {
  const chosen = Object.entries(files).map(([name, content]) => ({
    name,
    mimeType: "text/plain",
    buffer: Buffer.from(content),
  }));
  return verdictAfter(page, () => page.setInputFiles("input[type=file]", chosen));
}

/** The verdict of the check that `act` starts, or else the page's complaint. */
export async function verdictAfter(page: Page | Frame, act: () => Promise<unknown>): Promise<string> {
  await page.evaluate(() => document.querySelector("[data-verdict]")?.removeAttribute("data-verdict"));
  await act();
  const outcome = await page.waitForSelector("#problem:not(:empty), [data-verdict]");
  return (await outcome.getAttribute("data-verdict")) ?? outcome.innerText();
}
