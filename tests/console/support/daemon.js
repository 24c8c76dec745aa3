// A daemon of the test's own, on free loopback ports, with its show in a scratch folder.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as pause } from "node:timers/promises";

export const PATIENCE_MS = 1000 * (process.env.SCOOT_TEST_PATIENCE_S ?? 60);

/** Resolves to the first true value of `condition`. */
export async function eventually(condition) {
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await pause(25)) {
    const value = await condition();
    if (value) return value;
  }
  assert.fail(`this never held: ${condition}`);
}

export async function stop(child) {
  if (child.exitCode === null && child.kill()) await once(child, "exit");
}

export class Daemon {
  folder = mkdtempSync(join(tmpdir(), "scoot-"));
  file = join(this.folder, "show.xml");

  constructor(show) {
    writeFileSync(this.file, show);
  }

  async start(httpPort = 0) {
    const ports = ["osc", "xml", "stream", "http"].flatMap((name) => [
      `--${name}-port`,
      name === "http" ? `${httpPort}` : "0",
    ]);
    const env = { ...process.env, XDG_STATE_HOME: this.folder, XDG_CACHE_HOME: this.folder };
    this.child = spawn("scootd", [this.file, ...ports], { env });
    this.log = "";
    this.child.stderr.on("data", (text) => (this.log += text));
    const { value: ready } = await createInterface(this.child.stdout)[Symbol.asyncIterator]().next();
    assert.ok(ready, this.log);
    [this.osc, , this.stream, this.http] = ready.match(/\d+/g).map(Number);
    this.url = `http://127.0.0.1:${this.http}`;
  }

  async stop() {
    await stop(this.child);
    assert.equal(this.child.exitCode, 0, this.log);
  }

  async close() {
    await this.stop();
    rmSync(this.folder, { recursive: true });
  }

  async get(path) {
    return (await fetch(this.url + path)).json();
  }

  status() {
    return this.get("/api/status");
  }

  /** Undefined if there is no such parameter. */
  async value(name) {
    return (await this.get(`/scoot/${name}?VALUE`)).VALUE?.[0];
  }

  async control(messages) {
    const response = await fetch(`${this.url}/api/control`, {
      method: "POST",
      body: JSON.stringify(messages),
    });
    assert.ok(response.ok, await response.text());
  }

  read(suffix = "") {
    return readFileSync(this.file + suffix, "utf8");
  }
}

export async function startDaemon(test, show) {
  const daemon = new Daemon(show);
  await daemon.start();
  test.after(() => daemon.close());
  return daemon;
}
