// Any module changes its own state and asks for a redraw; the page is drawn once for all such changes.

let draw = () => {};
let isDue = false;
let frame = 0;

/** @param {() => void} action It may change state only before it draws anything. */
export function drawWith(action) {
  draw = action;
}

export function redraw() {
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    cancelAnimationFrame(frame);
    frame = 0;
    try {
      draw();
    } finally {
      isDue = false;
    }
  });
}

/** For news that may come faster than the screen shows it. */
export function redrawNextFrame() {
  frame ||= requestAnimationFrame(redraw);
}
