// Reports clicks and drags on a figure's points, in the figure's own coordinates.

import { magnification } from "./presenting.js";

/** @import { Chart } from "./charts.js" */

const REACH = 16;
const DRAG_AFTER = 5;

/**
 * @param {Chart} chart
 * @param {MouseEvent} event
 */
function locate(chart, event) {
  const { margin, xaxis, yaxis } = chart.figure.layout;
  const { host } = chart;
  const [box, scale] = [host.getBoundingClientRect(), magnification(host)];
  const [fromLeft, fromTop] = [(event.clientX - box.left) / scale, (event.clientY - box.top) / scale];
  const [width, height] = [host.clientWidth - margin.l - margin.r, host.clientHeight - margin.t - margin.b];
  const [across, up] = [(fromLeft - margin.l) / width, 1 - (fromTop - margin.t) / height];
  const [left, right] = xaxis.range;
  const [bottom, top] = yaxis.range;
  const clamp = (/** @type {number} */ share) => Math.min(Math.max(share, 0), 1);

  const { x = [], y = [], ids = [] } = chart.figure.handles ?? {};
  const distances = x.map((_, n) =>
    Math.hypot(((x[n] - left) / (right - left) - across) * width, ((y[n] - bottom) / (top - bottom) - up) * height),
  );
  const nearest = Math.min(...distances);
  return {
    x: left + clamp(across) * (right - left),
    y: bottom + clamp(up) * (top - bottom),
    inside: across === clamp(across) && up === clamp(up),
    point: nearest <= REACH ? ids[distances.indexOf(nearest)] : null,
    style: `left:${fromLeft}px;top:${fromTop}px`,
  };
}

/**
 * @param {Chart} chart
 * @param {(edit: Edit, control?: string) => void} report `control` names one whose value goes with the edit
 */
export function watchHandles(chart, report) {
  const { host } = chart;
  const ghost = Object.assign(document.createElement("span"), { className: "ghost-point" });
  /** @type {{event: PointerEvent, point: number | null, moved: boolean} | null} */
  let press = null;

  host.oncontextmenu = (event) => chart.figure.handles && event.preventDefault();
  // A finger on a point drags it; anywhere else it scrolls the page.
  host.addEventListener("touchstart", (event) => press?.point != null && event.preventDefault(), { passive: false });
  host.onpointerdown = (event) => {
    if (!chart.figure.handles) return;
    press = { event, point: locate(chart, event).point, moved: false };
    host.setPointerCapture(event.pointerId);
  };
  host.onpointermove = (event) => {
    const at = locate(chart, event);
    host.style.cursor = !chart.figure.handles ? "" : at.point !== null ? "grab" : at.inside ? "crosshair" : "";
    if (!press) return;
    press.moved ||= Math.hypot(event.clientX - press.event.clientX, event.clientY - press.event.clientY) > DRAG_AFTER;
    if (press.moved && press.point !== null) host.appendChild(ghost).setAttribute("style", at.style);
  };
  host.onpointercancel = () => {
    press = null;
    ghost.remove();
  };
  host.onpointerup = (event) => {
    const { handles } = chart.figure;
    const { x, y, inside } = locate(chart, event);
    if (press && handles) {
      const other = event.shiftKey || event.button === 2;
      if (press.moved && press.point !== null) report([...handles.drag, x, y, press.point]);
      else if (!press.moved && (inside || press.point !== null))
        report([...handles.click, x, y, press.point, other], "tool");
    }
    press = null;
    ghost.remove();
  };
}
