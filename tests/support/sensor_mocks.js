// node sensor_mocks.js hokuyo PORT: somebody walks to and fro before a wall.
// node sensor_mocks.js rtsp PORT: a camera that asks for a password, prints the one that it gets, and refuses it.
const { createServer } = require("node:net");

const [kind, port] = process.argv.slice(2);
const check = (text) =>
  String.fromCharCode(([...text].reduce((sum, c) => sum + c.charCodeAt(0), 0) % 64) + 48);
const digits = (mm) => String.fromCharCode(48 + (mm >> 12), 48 + ((mm >> 6) & 63), 48 + (mm & 63));

function scan(seconds) {
  const ranges = Array.from({ length: 1081 }, (_, step) => {
    const y = 2.5 * Math.tan(((step - 540) * Math.PI) / 720) - 2 * Math.sin(seconds / 2);
    const isLeg = Math.abs(step - 540) < 300 && Math.abs(Math.abs(y) - 0.12) < 0.06;
    return digits(isLeg ? Math.round(2500 / Math.cos(((step - 540) * Math.PI) / 720)) : 4500);
  });
  const lines = ranges.join("").match(/.{1,64}/g);
  return `MD0000108001000\n99b\n00000\n${lines.map((line) => `${line}${check(line)}\n`).join("")}\n`;
}

function hokuyo(socket, command) {
  const facts = ["DMIN:20", "DMAX:30000", "ARES:1440", "AMIN:0", "AMAX:1080", "AFRT:540"];
  const data = command === "PP" ? facts.map((fact) => `${fact};${check(fact)}\n`).join("") : "";
  socket.write(`${command}\n00P\n${data}\n`);
  if (!command.startsWith("MD")) return;
  const timer = setInterval(() => socket.write(scan(performance.now() / 1000)), 50);
  socket.on("close", () => clearInterval(timer));
}

function rtsp(socket, line) {
  if (line.startsWith("Authorization: Basic")) console.log(atob(line.split(" ")[2]));
  if (line.startsWith("CSeq"))
    socket.write(`RTSP/1.0 401 Unauthorized\r\n${line}\r\nWWW-Authenticate: Basic realm="a"\r\n\r\n`);
}

createServer((socket) => {
  socket.on("error", () => socket.destroy());
  socket.on("data", (data) => {
    for (const line of `${data}`.split(/\r?\n/).filter(Boolean)) ({ hokuyo, rtsp })[kind](socket, line);
  });
}).listen(Number(port), "127.0.0.1");
