// Runs the real binary, with its clock fixed.

import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { copyFile } from "node:fs/promises";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

// A Sunday, so the puzzles are the hardest, and yesterday is in another month.
export const TODAY = "2027-08-01";
export const NOW = `${TODAY}T12:00:00Z`;

const HIPTRIX = process.env.HIPTRIX ?? fileURLToPath(new URL("../../target/release/hiptrix", import.meta.url));
assert.ok(existsSync(HIPTRIX), `${HIPTRIX} is missing. Run "cargo build --release", or set HIPTRIX.`);
const DAY_MS = 86_400_000;

const at = (now) => ({ env: { ...process.env, HIPTRIX_TEST_NOW: now } });

export const daysAfter = (date, days) => new Date(Date.parse(date) + days * DAY_MS).toISOString().slice(0, 10);

export async function hiptrix(args, now = NOW) {
  return (await promisify(execFile)(HIPTRIX, args, at(now))).stdout;
}

/** A winning line from the command line, so that no test depends on the site's hints. */
export async function winningLine({ game, id }) {
  return JSON.parse(await hiptrix(["solve", game, id, "--json"])).line;
}

/** Fills from `pastDays` ago until tomorrow. Its days turn at midnight in Rome. */
export async function makeArchive(archive, pastDays, { boards = "3x4", rules = "classic" } = {}) {
  // Every puzzle follows from an archive's secret, so a copy of this one gives the same on every run.
  await copyFile(new URL("../data/archive-v1.sqlite", import.meta.url), archive);
  const days = ["--from", daysAfter(TODAY, -pastDays), "--days", String(pastDays + 2), "--allow-gap"];
  await hiptrix(["publish", "--archive", archive, "--rules", rules, "--boards", boards, ...days]);
}

export async function startServer(args) {
  const server = spawn(HIPTRIX, ["serve", "--listen", "127.0.0.1:0", ...args], { ...at(NOW), stdio: ["ignore", "pipe", "inherit"] });
  for await (const line of createInterface({ input: server.stdout })) {
    assert.match(line, /^listening on http:\/\/127\.0\.0\.1:\d+$/);
    return { origin: line.replace("listening on ", ""), stop: () => server.kill() && once(server, "exit") };
  }
  assert.fail("The server stopped before it listened.");
}
