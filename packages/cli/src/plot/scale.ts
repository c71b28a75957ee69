import type { PlotAxis } from './plot.ts'

const PADDING = 0.04

/** The round number (1, 2 or 5 times a power of ten) at or above `least`. */
export function roundStep(least: number): number {
  const power = 10 ** Math.floor(Math.log10(least))
  return power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10)
}

/** The range that an axis shows. On a log axis, `low` and `high` are exponents. */
export class Scale {
  low = Infinity
  high = -Infinity
  private readonly log: boolean

  constructor(axis: PlotAxis, data: readonly ArrayLike<number>[], padded: boolean) {
    this.log = axis.log ?? false
    for (const values of data) {
      for (let index = 0; index < values.length; index++) this.include(values[index])
    }
    for (const bound of [axis.min, axis.max]) if (bound !== undefined) this.include(bound)
    if (this.low > this.high) [this.low, this.high] = [0, 1]
    const magnitude = Math.abs(this.high)
    const isFlat = this.high - this.low <= magnitude * 1e-9
    const margin = isFlat ? magnitude * 0.1 || 1 : (this.high - this.low) * (padded ? PADDING : 0)
    this.low = axis.min === undefined ? this.low - margin : this.linear(axis.min)
    this.high = axis.max === undefined ? this.high + margin : this.linear(axis.max)
    if (this.low === this.high) this.widenTo(2)
  }

  get span(): number {
    return this.high - this.low
  }

  /** Where `value` lies, from 0 at the low end to 1 at the high end. */
  share(value: number): number {
    return (this.linear(value) - this.low) / this.span
  }

  widenTo(span: number): void {
    const middle = (this.low + this.high) / 2
    this.low = middle - span / 2
    this.high = middle + span / 2
  }

  /** At most about `count` round values in the range. */
  ticks(count: number): number[] {
    if (!this.log) return multiplesIn(this.low, this.high, roundStep(this.span / count))
    if (this.span < 0.8)
      return multiplesIn(10 ** this.low, 10 ** this.high, roundStep((10 ** this.high - 10 ** this.low) / count))
    const factors = this.span * 3 <= count ? [1, 2, 5] : [1]
    return multiplesIn(Math.floor(this.low), this.high, Math.ceil(this.span / count))
      .flatMap((exponent) => factors.map((factor) => factor * 10 ** exponent))
      .filter((value) => this.share(value) >= 0 && this.share(value) <= 1)
  }

  private linear(value: number): number {
    return this.log ? Math.log10(value) : value
  }

  private include(value: number): void {
    const position = this.linear(value)
    if (!Number.isFinite(position)) return
    this.low = Math.min(this.low, position)
    this.high = Math.max(this.high, position)
  }
}

function multiplesIn(low: number, high: number, step: number): number[] {
  const first = Math.ceil(low / step - 1e-9)
  const length = Math.floor(high / step + 1e-9) - first + 1
  return Array.from({ length }, (_, index) => (first + index) * step + 0)
}

export function tickLabel(value: number): string {
  const size = Math.abs(value)
  if (size >= 1e9 || (size > 0 && size < 1e-5)) return Number(value.toPrecision(10)).toExponential()
  return value.toLocaleString('en', { maximumSignificantDigits: 10, useGrouping: size >= 10_000 })
}
