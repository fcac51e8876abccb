import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { type Browser, type BrowserContextOptions, chromium } from "playwright-core";
import { expect, onTestFinished } from "vitest";
import { CLI } from "./run-cli.ts";

/** One for all of a worker's files. It ends with the worker. */
let browser: Promise<Browser> | undefined;

export const PHONE = { viewport: { width: 360, height: 700 } };
export const reportOf = (folder: string) => pathToFileURL(join(folder, "report.html")).href;

/** A page in real Chromium. The test fails if it logs anything, or asks for more than `url`. */
export async function openPage(
  url: string,
  { mayLoseServer, ...options }: BrowserContextOptions & { mayLoseServer?: boolean } = {},
) {
  browser ??= chromium.launch({
    executablePath: process.env.DETOUR_CHROMIUM ?? "/usr/bin/chromium",
  });
  const page = await (await browser).newPage(options);
  const [complaints, own]: [string[], string] = [[], url.split("#")[0] ?? ""];
  // The page itself says when its server does not answer.
  const isOutage = (text: string) => mayLoseServer && text.startsWith("Failed to load resource");
  page.on("console", (message) => isOutage(message.text()) || complaints.push(message.text()));
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("dialog", (dialog) => complaints.push(dialog.message()));
  page.on("request", (request) => request.url().startsWith(own) || complaints.push(request.url()));
  onTestFinished(async () => {
    await page.close();
    expect(complaints).toEqual([]);
  });
  page.setDefaultTimeout(60_000);
  await page.goto(url);
  return page;
}

/** Starts `detour view`, which ends with the test, and gives its URL. */
export async function startViewer(folder: string, cli = CLI): Promise<string> {
  const child = spawn(process.execPath, [cli, "view", folder], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  onTestFinished(() => void child.kill());
  const [line] = await once(createInterface(child.stdout), "line");
  return /http\S+/.exec(line)?.[0] ?? expect.unreachable(line);
}
