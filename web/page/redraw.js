// Any module changes its own state and asks for a redraw; the page is drawn once for all such changes.

let draw = () => {};
let isDue = false;

/** @param {() => void} action */
export function drawWith(action) {
  draw = action;
}

export function redraw() {
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    draw();
  });
}
