// Starts the computer's own browsers, with all that they would fetch by themselves turned off.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import path from "node:path";
import { chromium } from "playwright-core";
import puppeteer from "puppeteer-core";

const QUIET_CHROMIUM = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];
const QUIET_FIREFOX = {
  "app.update.enabled": false,
  "datareporting.policy.dataSubmissionEnabled": false,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  // It then finds no host but loopback.
  "network.dns.disabled": true,
  "toolkit.telemetry.enabled": false,
};

function findProgram(variable, names) {
  const onPath = process.env.PATH.split(path.delimiter).flatMap((directory) => names.map((name) => path.join(directory, name)));
  const found = (process.env[variable] ? [process.env[variable]] : onPath).find(existsSync);
  assert.ok(found, `${names[0]} was not found. Install it, or set ${variable} to its path.`);
  return found;
}

export function launchChromium() {
  return chromium.launch({ executablePath: findProgram("CHROMIUM", ["chromium", "chromium-browser"]), args: QUIET_CHROMIUM });
}

/** Playwright needs a Firefox of its own making, and Puppeteer drives an ordinary one. */
export function launchFirefox() {
  const executablePath = findProgram("FIREFOX", ["firefox-esr", "firefox"]);
  return puppeteer.launch({ browser: "firefox", executablePath, extraPrefsFirefox: QUIET_FIREFOX });
}
