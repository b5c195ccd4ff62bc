// What worker.js uses of the script that web/glue writes for web/wasm.

export default function init(): Promise<unknown>;

export function answer(
  request: Uint8Array,
  caller: { send(line: string): void; isCancelled(): boolean },
): string;
