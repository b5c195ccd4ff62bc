// A large library to open.

/** SGF of 111,110 moves: five deep, with ten branches at each move. The branches of move n lie in row 2n - 1. */
export function library() {
  /** @param {number} depth @returns {string} */
  const branches = (depth) => {
    if (depth === 5) return "";
    const rest = branches(depth + 1);
    return [..."abcdefghij"]
      .map((column) => `(;${"BW"[depth % 2]}[${column}${"omkig"[depth]}]${rest})`)
      .join("");
  };
  return `(;SZ[15]${branches(0)})`;
}
