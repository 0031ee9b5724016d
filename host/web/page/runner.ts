// A worker that does one job at a time.

import type { FromWorker, Outcome, Printed, Request, ToWorker } from "./jobs.ts";

const CRASH = { kind: "crash", message: "the page could not load its tools: reload it" };

const compiled: Promise<WebAssembly.Module> = fetch("day21.wasm")
  .then((response) => response.arrayBuffer())
  .then((bytes) => WebAssembly.compile(bytes));

/** Gives up on a job as soon as a newer one comes. */
export class Runner {
  #worker?: Worker;
  #permit = "";
  #settle?: (outcome: null) => void;

  constructor(readonly onPrinted?: (printed: Printed[]) => void) {}

  /** The outcome is null if the job was abandoned. */
  run<Value>(request: Request, onProgress: (text: string) => void): Promise<Outcome<Value> | null> {
    this.abandon();
    this.#worker ??= new Worker("worker.js", { type: "module" });
    this.#permit = URL.createObjectURL(new Blob());
    const [worker, permit] = [this.#worker, this.#permit];
    return new Promise((resolve) => {
      this.#settle = resolve;
      const hear = (data: FromWorker<Value>): void => {
        if (this.#settle !== resolve) return;
        if ("progress" in data) onProgress(data.progress);
        else if ("printed" in data) this.onPrinted?.(data.printed);
        else {
          resolve(data);
          if ("error" in data && data.error.kind === CRASH.kind) this.abandon();
          this.#end();
        }
      };
      const crash = (): void => hear({ error: CRASH });
      worker.onmessage = ({ data }) => hear(data);
      worker.onerror = crash;
      compiled.then((module) => worker.postMessage({ module, request, permit } as ToWorker), crash);
    });
  }

  /** Asks the job to pause. It then answers as usual, and the worker keeps its state. */
  interrupt(): void {
    URL.revokeObjectURL(this.#permit);
  }

  /** Ends any job, and its worker with it. */
  abandon(): void {
    if (!this.#settle) return;
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#settle(null);
    this.#end();
  }

  #end(): void {
    this.interrupt();
    this.#settle = undefined;
  }
}
