const TERMINAL_INTERVAL_MS = 200
const LOG_INTERVAL_MS = 2000
/** Before this share is done, start-up makes any estimate far too long. */
const ESTIMATE_FROM = 0.05
const CLEAR_LINE = '\r\x1b[K'

/** Shows on standard error how far a long job has come. A short job prints nothing. */
export class Progress {
  private readonly started = performance.now()
  private readonly interval = process.stderr.isTTY ? TERMINAL_INTERVAL_MS : LOG_INTERVAL_MS
  private shown = this.started

  update(label: string, done: number, total: number): void {
    this.show(() => {
      const secondsLeft = Math.ceil(((this.shown - this.started) / 1000) * (total / done - 1))
      return `${label}: ${Math.floor((100 * done) / total)}%${done > ESTIMATE_FROM * total ? `, about ${secondsLeft} s left` : ''}`
    })
  }

  /** For a job of unknown length. `describe` is called only when a line is due. */
  show(describe: () => string): void {
    const now = performance.now()
    if (now - this.shown < this.interval) return
    this.shown = now
    const line = describe()
    process.stderr.write(
      process.stderr.isTTY ? CLEAR_LINE + line.slice(-(process.stderr.columns || 80) + 1) : `${line}\n`,
    )
  }

  end(): void {
    if (process.stderr.isTTY && this.shown !== this.started) process.stderr.write(CLEAR_LINE)
  }
}
