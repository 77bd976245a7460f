// Reports what is done to any control that names an edit. What an edit means is for Python to say.

import { accept, find, given, unsaved } from "./dom.js";
import { TYPED } from "./player.js";
import { asDataUrl } from "./snapshot.js";

/** @import { Session, Task } from "./session.js" */

/** @param {Control} control */
function valueOf(control) {
  if (control instanceof HTMLSelectElement) return JSON.parse(control.value);
  return control instanceof HTMLInputElement && control.type === "checkbox" ? control.checked : control.value;
}

/**
 * The value of a control that has no edit of its own, such as the choice of tool.
 * @param {HTMLElement} root
 * @param {string} name
 */
export const valueNamed = (root, name) => valueOf(find(root, `[name=${name}]:is(:checked, :not([type=radio]))`));

/**
 * @param {File} file
 * @param {number} limit
 */
async function upload(file, limit) {
  const { name, size } = file;
  if (size > limit || !size) return { name, size, content: "" };
  const url = await asDataUrl(file);
  return { name, size, content: url.slice(url.lastIndexOf(",") + 1) };
}

/**
 * @param {File[]} files
 * @param {number} limit on all of them together; past it, only their names and sizes are sent
 */
export function uploads(files, limit) {
  const fit = files.reduce((total, { size }) => total + size, 0) <= limit;
  return Promise.all(files.map((file) => upload(file, fit ? limit : 0)));
}

/**
 * Hands controls back to the server, except those typed in since, and text that it refused.
 * @param {Task[]} tasks
 * @param {Reply} reply
 */
export function settleControls(tasks, reply) {
  tasks
    .filter(({ edit }) => edit)
    .forEach(({ control, value }, place) => {
      if (!control || valueOf(control) !== value) return;
      if (place in reply.refused && control.matches(TYPED)) control.ariaInvalid = "true";
      else accept(control);
    });
}

/**
 * @param {HTMLElement} root
 * @param {Session} session
 * @param {(edit: Edit, name?: string) => void} send
 */
export function watchInputs(root, session, send) {
  /**
   * @param {Control} control
   * @param {boolean} live
   */
  function commit(control, live = false) {
    const value = valueOf(control);
    unsaved.add(control);
    session.submit({ edit: [.../** @type {Edit} */ (given(control, "data-edit")), value], control, value, live });
  }

  /**
   * @param {MouseEvent | KeyboardEvent} event
   * @param {boolean} other
   */
  function press(event, other) {
    const button = /** @type {Element} */ (event.target).closest("button, [role=button]");
    if (!button || (event.type === "contextmenu" && !given(button, "data-other-edit"))) return;
    const edit = (other && given(button, "data-other-edit")) || given(button, "data-edit");
    const view = given(button, "data-view");
    if (!edit && !view) return;
    event.preventDefault();
    session.view = { ...session.view, ...view };
    if (edit) send(edit, given(button, "data-with"));
    else session.submit({});
  }

  root.addEventListener("click", (event) => press(event, event.shiftKey));
  root.addEventListener("contextmenu", (event) => press(event, true));
  root.addEventListener("keydown", (event) => {
    const target = /** @type {HTMLElement} */ (event.target);
    if (target.matches("[role=button]") && ["Enter", " "].includes(event.key)) press(event, false);
    if (event.key === "Escape") target.blur();
    if (event.key === "Enter" && !event.shiftKey && target.matches("textarea[data-edit]")) {
      event.preventDefault();
      target.blur();
    }
  });
  root.addEventListener("input", ({ target }) => {
    const control = /** @type {Control} */ (target);
    if (control.matches("[type=range][data-edit]")) commit(control, true);
    else if (control.matches(TYPED)) unsaved.add(control);
  });
  root.addEventListener("focusout", ({ target }) => {
    // Text typed back to what it was fires no change.
    const control = /** @type {Control} */ (target);
    if (control.matches(TYPED) && !session.busy && control.value === given(control, "value")) accept(control);
  });
  root.addEventListener("change", async ({ target }) => {
    const control = /** @type {Control} */ (target);
    const edit = given(control, "data-edit");
    if (!edit) return;
    if (control.type === "range") return session.endSlide();
    if (!(control instanceof HTMLInputElement) || control.type !== "file") return commit(control);
    const files = [...(control.files ?? [])];
    if (!files.length) return;
    session.onBusy(true);
    const content = await uploads(files, given(control, "data-limit"));
    control.value = "";
    control.blur();
    session.view = { ...session.view, first_row: 0 };
    session.submit({ edit: [.../** @type {Edit} */ (edit), control.multiple ? content : content[0]] });
  });
}
