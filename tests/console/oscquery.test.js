// OSCQuery, through clients that are not ours.
import assert from "node:assert/strict";
import { once } from "node:events";
import { get } from "node:http";
import { json } from "node:stream/consumers";
import { test } from "node:test";
import { DiscoveredService } from "oscquery";
import WebSocket from "ws";
import { eventually, startDaemon } from "./support/daemon.js";
import { message } from "./support/osc.js";

const SHOW = '<show><scene name="floor"><tiles columns="4" force="125"/></scene><scene name="night"/></show>';
const FORCE = "/scoot/scenes/floor/tiles/force";

test("npm's oscquery reads the tree", async (t) => {
  const daemon = await startDaemon(t, SHOW);
  const service = new DiscoveredService("127.0.0.1", daemon.http);
  await service.update();
  assert.equal(service.hostInfo.oscPort, daemon.osc);
  assert.equal(service.hostInfo.extensions.LISTEN, true);
  const force = service.resolvePath(FORCE).serialize();
  assert.deepEqual([force.TYPE, force.VALUE, force.RANGE[0].MAX], ["f", [125], 100000]);
  assert.deepEqual(service.resolvePath("/scoot/scene").serialize().RANGE[0].VALS, ["auto", "floor", "night"]);
});

test("HOST_INFO is answered without a slash before it", async (t) => {
  const daemon = await startDaemon(t, SHOW);
  const [response] = await once(
    get({ host: "127.0.0.1", port: daemon.http, path: "?HOST_INFO" }),
    "response",
  );
  assert.equal((await json(response)).OSC_PORT, daemon.osc);
});

test("a WebSocket hears what it listens to, and sets values in binary", async (t) => {
  const daemon = await startDaemon(t, SHOW);
  const socket = new WebSocket(`ws://127.0.0.1:${daemon.http}/`);
  t.after(() => socket.terminate());
  const heard = [];
  socket.on("message", (bytes) => heard.push(bytes));
  await once(socket, "open");
  const order = (COMMAND, DATA) => socket.send(JSON.stringify({ COMMAND, DATA }));

  order("LISTEN", FORCE);
  socket.send(message(FORCE, "f", 300));
  await eventually(() => heard.length === 1);
  assert.equal(await daemon.value("scenes/floor/tiles/force"), 300);
  await daemon.control({ [FORCE]: 50 });
  await eventually(() => heard.length === 2);

  order("IGNORE", FORCE);
  order("LISTEN", "/scoot/scene");
  socket.send(message(FORCE, "f", 60));
  socket.send(message("/scoot/scene", "s", "night"));
  await eventually(() => heard.length >= 3);
  assert.deepEqual(heard, [
    message(FORCE, "f", 300),
    message(FORCE, "f", 50),
    message("/scoot/scene", "s", "night"),
  ]);
});
