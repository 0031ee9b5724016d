// Runs jobs off the page's thread.

import { initSync, Workbench } from "../generated/day21_web.js";
import type { Printed, Request, ToWorker, Watcher } from "./jobs.ts";

const MS_BETWEEN_REPORTS = 100;
/** One more than the tools take, so that they refuse a larger file without its being read whole. */
const MOST_BYTES = (64 << 20) + 1;

let workbench: Workbench | undefined;

self.onmessage = async ({ data: { module, request, permit } }: MessageEvent<ToWorker>) => {
  try {
    initSync({ module });
    postMessage(JSON.parse(await answer(request, permit)));
  } catch (cause) {
    postMessage({ error: { kind: "crash", message: `the browser ended the work: ${cause}` } });
  }
};

async function answer(request: Request, permit: string): Promise<string> {
  if (request.job === "decode") {
    const bytes = await request.file.slice(0, MOST_BYTES).arrayBuffer();
    return Workbench.decode(request.file.name, new Uint8Array(bytes));
  }
  let reported = performance.now();
  const printed: Printed[] = [];
  const flush = (): unknown => printed.length > 0 && postMessage({ printed: printed.splice(0) });
  const watcher: Watcher = {
    print: (it) => printed.push(it),
    progress(text) {
      if (performance.now() - reported < MS_BETWEEN_REPORTS) return true;
      reported = performance.now();
      flush();
      postMessage({ progress: text });
      return canRead(permit);
    },
  };
  workbench ??= new Workbench();
  const outcome = workbench.answer(JSON.stringify({ [request.job]: request }), watcher);
  flush();
  return outcome;
}

// A busy worker hears no message, and shared memory needs headers that a static server does not
// send. A blob that the page revokes is the one signal left.
function canRead(blob: string): boolean {
  const read = new XMLHttpRequest();
  try {
    read.open("GET", blob, false);
    read.send();
    return true;
  } catch {
    return false;
  }
}
