// Carries requests to `kagetsu board`. Closing a request's connection stops its work.

const tab = crypto.randomUUID();

/**
 * Sends a request, and hands each line of its answer to `receive`.
 * @param {Blob} body
 * @param {boolean} _thinks
 * @param {AbortSignal} signal
 * @param {(line: string) => void} receive
 * @returns {Promise<void>}
 */
export async function send(body, _thinks, signal, receive) {
  const response = await fetch("api", { method: "POST", headers: { "Kagetsu-Tab": tab }, body, signal });
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let begun = "";
  for (let part = await reader?.read(); part && !part.done; part = await reader?.read()) {
    const lines = part.value.split("\n");
    lines[0] = begun + lines[0];
    begun = lines.pop() ?? "";
    for (const line of lines) receive(line);
  }
}
