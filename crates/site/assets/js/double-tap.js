// The first half of a double tap may change what lies under the finger, and the second must not act on that.

/** The second tap comes sooner than this, and nearer than this. */
const SOON_MS = 400;
const NEAR_PX = 30;

/** @type {PointerEvent | undefined} */
let lastLift;
let isSecondTouch = false;
let isIgnoring = false;

/** Says that the tap which is being handled has done all that a double tap should do. */
export function ignoreSecondTap() {
  isIgnoring = true;
}

/** @param {MouseEvent} event */
function swallowIfSecond(event) {
  // Every browser counts a mouse's clicks, but not every one counts a finger's.
  if (!isIgnoring || !(event.detail > 1 || isSecondTouch)) return;
  event.preventDefault();
  event.stopPropagation();
}

const first = { capture: true };
addEventListener("pointerup", (event) => (lastLift = event), first);
addEventListener("pointerdown", ({ pointerType, timeStamp, x, y }) => {
  const follows = lastLift && timeStamp - lastLift.timeStamp < SOON_MS && Math.hypot(x - lastLift.x, y - lastLift.y) < NEAR_PX;
  isSecondTouch = pointerType !== "mouse" && Boolean(follows);
}, first);
addEventListener("mousedown", swallowIfSecond, first);
addEventListener("click", (event) => {
  swallowIfSecond(event);
  isIgnoring = isSecondTouch = false;
}, first);
