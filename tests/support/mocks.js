// Stand-ins for a building's equipment, on free ports of loopback. Each prints its port, and then what it hears.
//
//   node mocks.js dmx                            each datagram, as a line for text2pcap
//   node mocks.js projector [off|on] [PASSWORD]  each command
//   node mocks.js mute | babbler                 a server that never speaks, or speaks nonsense
const { createHash } = require("node:crypto");
const { createSocket } = require("node:dgram");
const { createServer } = require("node:net");

const [kind, start, password] = process.argv.slice(2);
const NONCE = "498e4a67";
const WARMING_MS = 500;
let power = start === "on" ? "1" : "0";

function answer(command, argument) {
  if (command === "ERST") return "000010";
  if (command === "LAMP") return `1234 ${Number(power === "1")}`;
  if (command !== "POWR") return "ERR1";
  if (argument === "?") return power;
  if (power > "1") return "ERR3";
  power = argument === "1" ? "3" : "2";
  setTimeout(() => console.log(`power ${(power = argument)}`), WARMING_MS);
  return "OK";
}

function projector(socket) {
  let digest = password
    ? createHash("md5")
        .update(NONCE + password)
        .digest("hex")
    : "";
  socket.write(password ? `PJLINK 1 ${NONCE}\r` : "PJLINK 0\r");
  socket.on("data", (bytes) => {
    const [, given, command, argument] = /^(\w*)%1(\w{4}) (.*)\r$/.exec(bytes.toString());
    console.log(given === digest ? `${command} ${argument}` : "wrong password");
    if (given === digest) socket.write(`%1${command}=${answer(command, argument)}\r`);
    else socket.end("PJLINK ERRA\r");
    digest = "";
  });
}

const talkers = { projector, mute() {}, babbler: (socket) => socket.write(Buffer.alloc(5000, 0xfe)) };
const server =
  kind === "dmx"
    ? createSocket("udp4", (bytes) => console.log(`0000${bytes.toString("hex").replace(/../g, " $&")}`)).bind(
        0,
        "127.0.0.1",
      )
    : createServer((socket) => talkers[kind](socket.on("error", () => {}))).listen(0, "127.0.0.1");
server.on("listening", () => console.log(`port ${server.address().port}`));
