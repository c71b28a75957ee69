// A thread that ends its own process when a run hangs or swells, or when the study is gone. The main thread cannot,
// since the run may never give it back. This is JavaScript so that the thread needs no loader.
import { writeFileSync } from 'node:fs'
import { workerData } from 'node:worker_threads'

const LOOKS_PER_SECOND = 10

/** @type {import('./watch.ts').WatchData} */
const { pulse, slots, parent, memory, notes } = workerData
let lastBeat = 0
// Looks are counted instead of time, so that a machine that has slept does not seem to have hung.
let quietLooks = 0

/** @returns {boolean} */
function isOrphan() {
  try {
    return process.ppid !== parent || !process.kill(parent, 0)
  } catch {
    return true
  }
}

/**
 * @param {import('./watch.ts').Note} [note]
 * @returns {void}
 */
function end(note) {
  try {
    if (note) writeFileSync(notes + pulse[slots.task], JSON.stringify(note))
  } finally {
    process.kill(process.pid, 'SIGKILL')
  }
}

setInterval(() => {
  quietLooks = pulse[slots.beats] === lastBeat ? quietLooks + 1 : 0
  lastBeat = pulse[slots.beats]
  const [timeout, tick] = [pulse[slots.timeout], pulse[slots.tick]]
  if (isOrphan()) end()
  if (timeout === 0) return
  if (process.memoryUsage.rss() > memory) end({ cause: 'It ran out of memory.' })
  if (quietLooks < timeout * LOOKS_PER_SECOND) return
  if (tick < 0) end({ cause: `It hung: its set-up took more than ${timeout} s.` })
  else end({ cause: `It hung: a tick took more than ${timeout} s.`, tick })
}, 1000 / LOOKS_PER_SECOND)
