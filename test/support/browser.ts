import { chromium } from "playwright-core";
import { chromiumProgram } from "./programs.js";

export const launchChromium = () =>
  chromium.launch({ executablePath: chromiumProgram(), args: ["--disable-gpu", "--disable-quic"] });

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
