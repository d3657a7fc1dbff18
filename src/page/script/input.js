// Keys, buttons, the wheel and the pointer, each turned into a command.

import { all, one } from "page/dom.js";
import { keyName } from "page/keys.js";

/** @import { App, Mode } from "page/app.js" */
/** @import { Look } from "page/look.js" */

/** @type {Record<string, string>} */
const SHARED_KEYS = { Digit1: "look", Digit2: "ride", Digit3: "drive", KeyO: "open", Escape: "dismiss", F1: "help" };
/** Holding a key down repeats only these. */
const REPEATED = ["faster", "slower", "moreBrake", "lessBrake", "back", "on"];
const REPEAT_MS = 100;
/** A pointer that moves less than this has clicked. */
const DRAG_PX = 5;
/** A press this soon after a click, and this near to it, is the rest of a double click. */
const DOUBLE_MS = 700;
const DOUBLE_PX = 30;

/**
 * @param {App} app
 * @param {Look} look
 * @param {Mode["commands"]} shared The commands that are no one mode's.
 */
export function listen(app, look, shared) {
  const isLooking = () => app.route !== null && app.mode === look;
  const run = (/** @type {string} */ name, /** @type {boolean} */ isShifted) => {
    if (Object.hasOwn(shared, name)) shared[name](isShifted);
    else app.act(() => app.mode.commands[name]?.(isShifted));
  };

  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
    const key = keyName(event);
    if (moveInList(event, key) || isForFocusedControl(event, key)) return;
    const sharedName = event.key === "?" ? "help" : SHARED_KEYS[key];
    if (sharedName || (app.route && app.mode.keys[key])) {
      event.preventDefault();
      app.sound.allow();
    }
    if (sharedName) return void (event.repeat || run(sharedName, event.shiftKey));
    // The key before may yet change the mode, and so what this one means.
    app.act(() => {
      const name = app.mode.keys[key];
      if (!name || (isLooking() && look.hold(name, event.shiftKey))) return;
      if (!event.repeat || REPEATED.includes(name)) return app.mode.commands[name](event.shiftKey);
    });
  });
  addEventListener("keyup", (event) => app.act(() => look.release(/** @type {Mode} */ (look).keys[keyName(event)])));
  addEventListener("blur", () => app.act(() => look.halt()));

  ignoreStrayDoubleClicks();
  // A finger counts as the user's consent to sound only once it is lifted.
  addEventListener("pointerup", () => app.sound.allow());
  addEventListener("click", (event) => {
    const button = /** @type {Element} */ (event.target).closest("button");
    app.sound.allow();
    if (button?.dataset.command && !(event.detail > 0 && button.matches("[data-press]"))) run(button.dataset.command, event.shiftKey);
    // After a mouse click, or where the button has gone, the keys must again reach the train.
    if (button && (event.detail > 0 || button.matches("#modes *, [inert] *, [hidden] *"))) focusView();
  });
  for (const control of all("input[type=range], #stand-ins label, #stand-ins summary")) control.addEventListener("pointerup", () => setTimeout(focusView));

  // These act as they are pressed, since a second finger makes no click. A handle moves on while it is held.
  for (const button of all("[data-press]")) {
    const name = button.dataset.command ?? "";
    let timer = 0;
    const step = (/** @type {number} */ delayMs) => {
      if (button.closest("[inert]") || document.querySelector("dialog[open]")) return;
      run(name, false);
      if (REPEATED.includes(name)) timer = setTimeout(() => step(REPEAT_MS), delayMs);
    };
    button.onpointerup = button.onpointerleave = button.onpointercancel = () => clearTimeout(timer);
    button.onpointerdown = (event) => {
      clearTimeout(timer);
      if (event.button === 0) step(4 * REPEAT_MS);
    };
    button.oncontextmenu = (event) => event.preventDefault();
  }

  for (const button of all("[data-hold]")) {
    const move = button.dataset.hold ?? "";
    button.onpointerdown = (event) => void look.hold(move, event.shiftKey);
    button.onpointerup = button.onpointerleave = button.onpointercancel = () => look.release(move);
    button.oncontextmenu = (event) => event.preventDefault();
    button.onclick = (event) => {
      if (event.detail === 0 && look.hold(move, event.shiftKey)) look.release(move);
    };
  }

  /** @type {HTMLInputElement} */
  const place = one("#place");
  one("#plan").onclick = ({ clientX, clientY }) => {
    const toPlan = app.route && /** @type {SVGSVGElement} */ (one("#plan svg")).getScreenCTM()?.inverse();
    if (!toPlan || place.disabled) return;
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toPlan);
    app.act(async () => {
      const { reply: atM } = await app.core.picture(app.picture.fullSize, app.head, { planPoint: [x, y] });
      await app.mode.goTo(Math.round(atM));
    });
  };

  const onWheel = (/** @type {WheelEvent} */ event) => {
    if (!isLooking() || event.ctrlKey) return;
    event.preventDefault();
    const pixels = (event.deltaY || event.deltaX) * (event.deltaMode ? 33 : 1);
    look.glide("at", -pixels * (event.shiftKey ? 1 : 0.1));
  };
  app.picture.canvas.addEventListener("wheel", onWheel, { passive: false });
  listenToDrags(app, look);
}

function focusView() {
  if (!document.querySelector("dialog[open]")) one("#view").focus({ preventScroll: true });
}

/** A click may bring another button under the pointer, which its double must not press. */
function ignoreStrayDoubleClicks() {
  /** @type {{ button: Element | null, x: number, y: number, timeMs: number } | null} */
  let last = null;
  const buttonOf = (/** @type {Element | null} */ element) => element?.closest("button") ?? null;
  const guard = (/** @type {MouseEvent} */ event) => {
    if (event.type === "click" && event.detail === 0) return;
    const [button, x, y] = [buttonOf(/** @type {Element} */ (event.target)), event.clientX, event.clientY];
    const first = last && event.timeStamp - last.timeMs < DOUBLE_MS && Math.hypot(x - last.x, y - last.y) < DOUBLE_PX ? last : null;
    if (first?.button && button?.closest("#drive, #verdict, #discard-dialog") && buttonOf(document.elementFromPoint(first.x, first.y)) !== first.button) {
      event.preventDefault();
      event.stopPropagation();
    } else if (event.type === "click") last = { button, x, y, timeMs: event.timeStamp };
  };
  addEventListener("pointerdown", guard, { capture: true });
  addEventListener("click", guard, { capture: true });
}

/**
 * @param {KeyboardEvent} event
 * @param {string} key
 */
function isForFocusedControl({ target }, key) {
  const element = /** @type {Element} */ (target);
  if (element.matches("button, summary, [type=checkbox]")) return key === "Space" || key === "Enter";
  return element.matches("input, select") && /^(Arrow|Home|End|Page|Enter)/.test(key);
}

/**
 * In a list, the arrow keys go from item to item.
 * @param {KeyboardEvent} event
 * @param {string} key
 */
function moveInList(event, key) {
  const item = /** @type {Element} */ (event.target);
  if (!item.matches(".item") || !/^Arrow(Up|Down)$/.test(key)) return false;
  event.preventDefault();
  /** @type {HTMLElement | null} */ (key === "ArrowUp" ? item.previousElementSibling : item.nextElementSibling)?.focus();
  return true;
}

/**
 * A drag turns the head, and in Look raises it too. A click in Look chooses what is under it.
 * @param {App} app
 * @param {Look} look
 */
function listenToDrags(app, look) {
  const { canvas } = app.picture;
  /** @type {{ x: number, y: number, turn: number, rise: number } | null} */
  let start = null;
  canvas.onpointerdown = (event) => {
    if (!app.route || event.button !== 0) return;
    start = { x: event.clientX, y: event.clientY, turn: app.head.turn_deg, rise: app.head.rise_m };
    canvas.setPointerCapture(event.pointerId);
  };
  canvas.onpointermove = (event) => {
    if (!start) return;
    const [right, down] = [event.clientX - start.x, event.clientY - start.y];
    if (Math.hypot(right, down) > DRAG_PX) canvas.classList.add("dragged");
    if (!canvas.classList.contains("dragged")) return;
    const turn = Math.round((start.turn - (right * 90) / canvas.clientWidth) * 10) / 10;
    // A sideways drag is never quite level, and must not lift the camera.
    const lift = Math.sign(down) * Math.max(Math.abs(down) - 40, 0);
    if (app.mode === look) look.turnTo(turn, start.rise + lift / 10);
    else app.setHead(turn, 0);
  };
  canvas.onpointerup = canvas.onpointercancel = (event) => {
    const pixel = event.type === "pointerup" && !canvas.classList.contains("dragged") && app.picture.pixelAt(event);
    if (start && app.mode !== look) app.setHead(0, 0);
    else if (start && pixel) app.act(() => look.pick(pixel));
    start = null;
    canvas.classList.remove("dragged");
  };
}
