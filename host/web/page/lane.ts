// The answer to one kind of job, and whether it still holds.

import { batch, effect, signal, untracked } from "@preact/signals";
import type { Diagnostic, Jobs, Request } from "./jobs.ts";
import { Runner } from "./runner.ts";
import { saved, type Tab } from "./saved.ts";

/** Long enough to skip the half-typed, and short enough to feel immediate. */
export const TYPING_MS = 120;

type Ask<Job extends keyof Jobs> = Jobs[Job][0];
type Answer<Job extends keyof Jobs> = Jobs[Job][1];

export class Lane<Job extends keyof Jobs> {
  /** The last answer, which may be to an earlier question. It is only ever shown dimmed. */
  readonly latest = signal<Answer<Job> | undefined>(undefined);
  readonly error = signal<Diagnostic | undefined>(undefined);
  /** How far the present job has come, or null if there is none. */
  readonly progress = signal<string | null>(null);
  /** Whether the question has changed since the last answer or error. */
  readonly isOutdated = signal(true);
  #question = 0;
  #jobs = 0;

  constructor(
    readonly job: Job,
    readonly runner = new Runner(),
  ) {}

  /** The answer to the question as it stands. */
  get current(): Answer<Job> | undefined {
    return this.isOutdated.value || this.error.value ? undefined : this.latest.value;
  }

  /** The error in the question as it stands. */
  get failure(): Diagnostic | undefined {
    return this.isOutdated.value ? undefined : this.error.value;
  }

  async run(ask: Ask<Job>): Promise<Answer<Job> | undefined> {
    this.outdate();
    const [question, job] = [this.#question, ++this.#jobs];
    this.progress.value = "";
    const request = { job: this.job, ...ask } as Request;
    const outcome = await this.runner.run<Answer<Job>>(request, (it) => (this.progress.value = it));
    return batch(() => {
      if (job === this.#jobs) this.progress.value = null;
      if (!outcome || question !== this.#question) return undefined;
      this.isOutdated.value = false;
      this.error.value = "error" in outcome ? outcome.error : undefined;
      if ("value" in outcome) this.latest.value = outcome.value;
      return this.current;
    });
  }

  /** The question has changed, so an answer that is on its way does not count either. */
  outdate(): void {
    this.#question += 1;
    this.isOutdated.value = true;
  }

  /** Ends the job, and leaves this error or none. */
  stop(error?: Diagnostic): void {
    this.outdate();
    this.runner.abandon();
    this.error.value = error;
    this.isOutdated.value = !error;
  }
}

/** While a tab is in view, outdates its lanes whenever their question changes, and soon asks it. */
export function follow<Question>(
  tab: Tab,
  lanes: { outdate(): void }[],
  read: () => Question,
  ask: (question: Question) => unknown,
): void {
  let asked: string | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  effect(() => {
    if (saved.tab.value !== tab) return;
    const question = read();
    const text = JSON.stringify(question);
    if (text === asked) return;
    for (const lane of lanes) untracked(() => lane.outdate());
    clearTimeout(timer);
    timer = setTimeout(ask, asked === undefined ? 0 : TYPING_MS, question);
    asked = text;
  });
}

/** For jobs that a button starts: a change to what they were about ends them, and their answers. */
export function stopOnChange(lanes: { stop(): void }[], read: () => unknown): void {
  effect(() => {
    read();
    for (const lane of lanes) untracked(() => lane.stop());
  });
}
