// A terminal on a WebSocket. The host draws everything; relay.py describes the messages.

import { FitAddon } from "./xterm/addon-fit.mjs";
import { Unicode11Addon } from "./xterm/addon-unicode11.mjs";
import { WebglAddon } from "./xterm/addon-webgl.mjs";
import { Terminal } from "./xterm/xterm.mjs";

// As in limits.py.
const COLUMNS = [40, 250];
const LINES = [12, 80];
const MAX_TYPED = 300;

const ROOMY = { columns: 120, lines: 42 };
const FONT_SIZES = [11, 20];
const SILENCE_MS = 25000;
const LONGEST_WAIT_MS = 5000;
const MOTION_MS = 30;
const MOTION = /^\x1b\[<3[2-5];\d+;\d+M$/;
// No cursor and no wrapping; report the mouse, and mark what is pasted.
const MODES = "\x1b[?25l\x1b[?7l\x1b[?1003h\x1b[?1006h\x1b[?2004h";

// By close code, as in guest.py. After these the page does not try again.
const OPENED_ELSEWHERE = 4003;
const ENDINGS = {
  4001: ["This link does not work", "It may have been revoked, or cut short when it was copied. Ask the host for your link."],
  4002: ["This link has been revoked", "Ask the host for a new one."],
  [OPENED_ELSEWHERE]: ["Your seat is open somewhere else", "A seat is played from one page at a time."],
};
const DELAYS = {
  1001: "The host has stopped. This page will go on by itself once the battle is hosted again.",
  4008: "The campaign is moving on.",
  4004: "Too many pages are using this link just now.",
  4005: "Your connection fell behind the battle.",
  4006: "Your screen failed on the host. The battle is safe.",
};
const LOST = "The host cannot be reached. The battle is saved, and you will come back to where you were.";

const element = (selector) => document.querySelector(selector);
const clamp = (value, [least, most]) => Math.min(Math.max(value, least), most);

export const terminal = new Terminal({
  allowProposedApi: true,
  fontFamily: '"Cascadia Mono", Menlo, "DejaVu Sans Mono", Consolas, monospace',
  rescaleOverlappingGlyphs: true,
  scrollback: 0,
  theme: { background: "#0e121a", foreground: "#dde3ee" },
});
const fitter = new FitAddon();
let socket = null;
let failures = 0;
let silence, motionTimer, resizeTimer, motion;
let battle = "Tactics";
let zoom = 0;

function openTerminal() {
  terminal.loadAddon(fitter);
  terminal.loadAddon(new Unicode11Addon());
  terminal.unicode.activeVersion = "11";
  terminal.open(element("#terminal"));
  try {
    const webgl = new WebglAddon();
    webgl.onContextLoss(() => webgl.dispose());
    terminal.loadAddon(webgl);
  } catch {
    // Without WebGL, xterm.js draws with plain elements.
  }
  // Reloading, zooming and the like stay the browser's. Ctrl+P is the game's.
  terminal.attachCustomKeyEventHandler((key) => !(/^F\d+$/.test(key.key) || (key.ctrlKey && /^[-+=0rlv]$/i.test(key.key))));
  terminal.onData(typed);
}

// The largest text at which the whole battle screen fits, and then as many cells as there is room for.
function fit() {
  let room;
  for (let size = FONT_SIZES[1]; size >= FONT_SIZES[0]; size--) {
    terminal.options.fontSize = size;
    room = fitter.proposeDimensions();
    if (!room || (room.cols >= ROOMY.columns && room.rows >= ROOMY.lines)) break;
  }
  terminal.options.fontSize = Math.max(terminal.options.fontSize + zoom, 6);
  room = fitter.proposeDimensions();
  const [columns, lines] = [clamp(room?.cols || 0, COLUMNS), clamp(room?.rows || 0, LINES)];
  if (columns !== terminal.cols || lines !== terminal.rows) {
    terminal.resize(columns, lines);
    send({ columns, lines });
  }
}

function send(message) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}

// Of the mouse's quick moves only the last is sent.
function typed(keys) {
  if (MOTION.test(keys)) {
    motion = keys;
    motionTimer ??= setTimeout(sendMotion, MOTION_MS);
    return;
  }
  sendMotion();
  const pasted = keys.match(/^\x1b\[200~(.*)\x1b\[201~$/s);
  const cut = (text) => [...text].slice(0, MAX_TYPED).join("");
  send({ keys: pasted ? `\x1b[200~${cut(pasted[1])}\x1b[201~` : cut(keys) });
}

function sendMotion() {
  if (motion) send({ keys: motion });
  clearTimeout(motionTimer);
  motion = motionTimer = null;
}

function show(state, label, heading = "", text = "") {
  document.body.dataset.state = state;
  element("#state").textContent = label;
  element("#notice h2").textContent = heading;
  element("#notice p").textContent = text;
  element("#again").hidden = true;
  if (state !== "connected") {
    element("#awaited").hidden = true;
    document.title = `${label} · ${battle}`;
  }
}

function showHeading({ title, seat, awaited }) {
  battle = `${title} · Tactics`;
  document.title = `${awaited ? "● Your move" : seat} · ${battle}`;
  element("#seat").textContent = `${title} · ${seat}`;
  element("#awaited").hidden = !awaited;
}

function make(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

// Between a campaign's battles, in place of the terminal. It is all set as text, and never as HTML.
function showBulletin({ waiting, party, purse, last_battle, earlier, tale, news, choices }, seat) {
  const paragraphs = (...texts) => texts.filter(Boolean).map((text) => make("p", {}, text));
  const item = ({ name, about }) => make("p", {}, make("b", {}, name), " ", about);
  const member = ({ name, level, health, max_health, state, items }) =>
    make("article", { className: name === seat ? "own" : "" },
      make("h4", {}, name), make("small", {}, `level ${level} · ${health}/${max_health}`),
      make("meter", { max: max_health, value: health, low: max_health / 4, high: max_health / 2, optimum: max_health }),
      ...paragraphs(state.join(", ")), ...items.map(item));
  const choice = ({ name, about, takers }) => make("article", {}, make("h4", {}, name), make("small", {}, takers), ...paragraphs(about));
  const before = make("details", { open: element("#bulletin details")?.open, hidden: !earlier.length },
    make("summary", {}, "The story so far"), ...paragraphs(...earlier));
  element("#bulletin").replaceChildren(
    make("section", {}, before, ...paragraphs(...tale), make("h2", {}, waiting), ...choices.map(choice)),
    make("aside", {}, ...party.map(member), ...paragraphs(last_battle, ...news, purse)),
  );
  element("#bulletin").hidden = false;
  failures = 0;
  terminal.reset();
  terminal.blur();
  show("connected", "Connected");
}

function connect() {
  const url = new URL("seat", location.href);
  url.protocol = url.protocol.replace("http", "ws");
  let hasDrawn = false;
  socket = new WebSocket(url);
  socket.binaryType = "arraybuffer";
  socket.onopen = () => send({ token: location.hash.slice(1, 100), columns: terminal.cols, lines: terminal.rows });
  socket.onclose = ({ code }) => closed(code);
  socket.onmessage = ({ data }) => {
    expectWord();
    if (typeof data === "string") {
      const heading = JSON.parse(data);
      if (heading.bulletin) showBulletin(heading.bulletin, heading.seat);
      return showHeading(heading);
    }
    if (!hasDrawn) {
      [hasDrawn, failures] = [true, 0];
      element("#bulletin").hidden = true;
      terminal.write(MODES);
      show("connected", "Connected");
      terminal.focus();
    }
    terminal.write(new Uint8Array(data));
  };
  expectWord();
}

// A line that has died says nothing, not even that it has closed.
function expectWord() {
  clearTimeout(silence);
  silence = setTimeout(closed, SILENCE_MS);
}

function closed(code) {
  clearTimeout(silence);
  socket.onopen = socket.onmessage = socket.onclose = null;
  socket.close();
  if (code in ENDINGS) {
    terminal.reset();
    element("#bulletin").hidden = true;
    show("closed", "Closed", ...ENDINGS[code]);
    element("#again").hidden = code !== OPENED_ELSEWHERE;
  } else {
    show("connecting", "Reconnecting", "Reconnecting…", DELAYS[code] ?? LOST);
    setTimeout(connect, Math.min(250 * 2 ** failures++, LONGEST_WAIT_MS));
  }
}

function zoomBy(step) {
  zoom = clamp(zoom + step, [-6, 12]);
  element("#bulletin").style.setProperty("--zoom", `${zoom}px`);
  fit();
  terminal.focus();
}

element("#smaller").onclick = () => zoomBy(-1);
element("#larger").onclick = () => zoomBy(1);
element("#again").onclick = () => location.reload();
element("main").oncontextmenu = (event) => event.preventDefault();
element("header").onclick = () => terminal.focus();
addEventListener("hashchange", () => location.reload());
addEventListener("resize", () => {
  clearTimeout(resizeTimer);
  resizeTimer = setTimeout(fit, 150);
});

openTerminal();
fit();
connect();
