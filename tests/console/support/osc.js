// Enough OSC to play a tracker and a controller.
import { createSocket } from "node:dgram";

function string(text) {
  const bytes = Buffer.from(text);
  return Buffer.concat([bytes, Buffer.alloc(4 - (bytes.length % 4))]);
}

function number(type, value) {
  const bytes = Buffer.alloc(4);
  bytes[type === "i" ? "writeInt32BE" : "writeFloatBE"](value);
  return bytes;
}

export function message(address, types, ...values) {
  const parts = values.map((value, i) => (types[i] === "s" ? string(value) : number(types[i], value)));
  return Buffer.concat([string(address), string(`,${types}`), ...parts]);
}

function bundle(...messages) {
  const sized = messages.flatMap((bytes) => [number("i", bytes.length), bytes]);
  return Buffer.concat([string("#bundle"), number("i", 0), number("i", 1), ...sized]);
}

/** Sends TUIO about one person, who stands at `at` in the tracker's own units. */
export class Tracker {
  at = [0.5, 0.5];
  #socket = createSocket("udp4");
  #frame = 0;
  #timer;

  constructor(daemon, name = "camera", host = "127.0.0.1") {
    const cursor = (types, ...values) => message("/tuio/2Dcur", types, ...values);
    const frame = () =>
      bundle(
        cursor("ss", "source", name),
        cursor("si", "alive", 1),
        cursor("sifffff", "set", 1, ...this.at, 0, 0, 0),
        cursor("si", "fseq", ++this.#frame),
      );
    this.#socket.bind(0, host);
    this.#timer = setInterval(() => this.#socket.send(frame(), daemon.osc, "127.0.0.1"), 30);
  }

  close() {
    clearInterval(this.#timer);
    this.#socket.close();
  }
}
