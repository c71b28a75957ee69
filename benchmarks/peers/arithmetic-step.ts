import type { ParallelStep, Position } from 'murmura'

const ROUNDS = 200

/** Arithmetic that hardly touches memory, to show the most that a second thread can give on a machine. */
const step: ParallelStep<{ position: typeof Position }> = ({ position: { x } }, start, end) => {
  for (let id = start; id < end; id++) {
    let [a, b, c, d] = [x[id], 0.2, 0.3, 0.4]
    for (let round = 0; round < ROUNDS; round++) {
      a = a * 0.5 + 0.25
      b = b * 0.5 + a
      c = c * 0.5 + b
      d = d * 0.5 + c
    }
    x[id] = d
  }
}
export default step
