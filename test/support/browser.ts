import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];

export function launchChromium() {
  const onPath = (process.env.PATH ?? "").split(delimiter).flatMap((folder) => NAMES.map((name) => join(folder, name)));
  const executablePath = process.env.CHROMIUM ?? onPath.find((path) => existsSync(path));
  if (!executablePath) throw new Error("These tests need Chromium. Install it, or set CHROMIUM to its path.");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** A page in a profile of its own. It reaches only this machine; `faults` has what it tried beyond, and its errors. */
export async function openPage(browser, options = {}) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, ...options });
  context.setDefaultTimeout(30_000);
  const faults = [];
  const isOutside = (url) => !["127.0.0.1", "localhost"].includes(url.hostname);
  await context.route(isOutside, (route) => (faults.push(`Requested ${route.request().url()}`), route.abort()));
  await context.routeWebSocket(isOutside, (socket) => (faults.push(`Connected to ${socket.url()}`), socket.close()));
  context.on("weberror", (error) => faults.push(String(error.error())));
  context.on("console", (message) => {
    if (message.text().includes("Content Security Policy")) faults.push(message.text());
  });
  return { page: await context.newPage(), faults };
}
