// Starts the player in an exported file, from what shell/offline.py wrote into it.

import { loadPlotly } from "./charts.js";
import { fill, find, tag } from "./dom.js";
import { PLAYER, PRESENT, STOPS } from "./layout.js";
import { Player } from "./player.js";
import { Script, unpackShow } from "./script.js";

/** @type {{title: string, step: number, parts: Part[], shows: Record<string, string>, plotly: string}} */
const content = JSON.parse(find(document, "#content").textContent ?? "");
const root = find(document, ".chalkstep");

/** @param {string} base64 */
function bytesOf(base64) {
  const text = atob(base64);
  return new Uint8Array(text.length).map((_, n) => text.charCodeAt(n));
}

fill(root, [tag("div.toolbar", {}, tag("div.heading", {}, tag("h1", {}, content.title), STOPS), PRESENT), PLAYER]);
const player = new Player(root, new AbortController().signal, {
  onStep: () => location.replace(`#step=${player.step + 1}`),
});

const darkness = matchMedia("(prefers-color-scheme: dark)");
darkness.onchange = () => {
  root.classList.toggle("dark", darkness.matches);
  player.stage.redraw();
};
root.classList.toggle("dark", darkness.matches);

const shows = new Map();
for (const [name, packed] of Object.entries(content.shows)) shows.set(name, await unpackShow(bytesOf(packed)));
const plotly = content.plotly && (await loadPlotly(async () => bytesOf(content.plotly)));
await document.fonts.load('16px "Source Sans"');
const reloadedAt = /^#step=(\d+)$/.exec(location.hash);
player.load(new Script(content.parts, shows), plotly, reloadedAt ? Number(reloadedAt[1]) - 1 : content.step);
root.ariaBusy = "false";
