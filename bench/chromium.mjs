import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

/** The browser that CHROMIUM names, or `chromium` on the PATH, or nothing if there is none. */
export async function launchChromium(args) {
  const installed = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? installed.find(existsSync);
  const always = ["--enable-unsafe-swiftshader", "--disable-gpu-watchdog", "--disable-quic"];
  return executablePath ? chromium.launch({ executablePath, args: [...args, ...always] }) : undefined;
}
