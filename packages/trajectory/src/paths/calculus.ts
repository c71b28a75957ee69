/** How far a rate that changes steadily has carried something, counting the way back as negative. */
export function signedAmount(rate: number, change: number, time: number): number {
  return time * (rate + 0.5 * change * time)
}

/** The same, counting the way back as well. */
export function amountTravelled(rate: number, change: number, time: number): number {
  const amount = signedAmount(rate, change, time)
  const turn = -rate / change
  if (!(turn > 0 && turn < time)) return Math.abs(amount)
  const farthest = 0.5 * rate * turn
  return Math.abs(farthest) + Math.abs(amount - farthest)
}

/** When `signedAmount` reaches an amount that lies ahead, for a rate that is not negative and gets there. */
export function timeToReach(rate: number, change: number, amount: number): number {
  return (2 * amount) / (rate + Math.sqrt(Math.max(0, rate * rate + 2 * change * amount)))
}

/** When `amountTravelled` reaches `amount`, or `Infinity`. */
export function timeToTravel(rate: number, change: number, amount: number): number {
  if (amount <= 0) return 0
  if (amount === Infinity) return Infinity
  const speed = Math.abs(rate)
  const gain = rate === 0 ? Math.abs(change) : change * Math.sign(rate)
  const beforeTurn = gain < 0 ? (speed * speed) / (-2 * gain) : Infinity
  if (amount <= beforeTurn) return timeToReach(speed, gain, amount)
  return -speed / gain + timeToReach(0, -gain, amount - beforeTurn)
}

// Five-point Gauss-Legendre quadrature.
const NEAR = Math.sqrt(5 - 2 * Math.sqrt(10 / 7)) / 3
const FAR = Math.sqrt(5 + 2 * Math.sqrt(10 / 7)) / 3
const MIDDLE_WEIGHT = 128 / 225
const NEAR_WEIGHT = (322 + 13 * Math.sqrt(70)) / 900
const FAR_WEIGHT = (322 - 13 * Math.sqrt(70)) / 900

/** Something whose speed varies smoothly with a parameter. */
export interface Moving {
  speedAt(parameter: number): number
}

/** The length covered over a short range of the parameter. */
export function lengthBetween(moving: Moving, from: number, to: number): number {
  const half = (to - from) / 2
  const middle = from + half
  const near = moving.speedAt(middle - half * NEAR) + moving.speedAt(middle + half * NEAR)
  const far = moving.speedAt(middle - half * FAR) + moving.speedAt(middle + half * FAR)
  return half * (MIDDLE_WEIGHT * moving.speedAt(middle) + NEAR_WEIGHT * near + FAR_WEIGHT * far)
}
