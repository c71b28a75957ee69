// The three models in plain 64-bit code, written for clarity, with every pair tried.
export type Vector = [number, number]
export interface Body {
  place: Vector
  velocity: Vector
  preferred: Vector
  radius: number
  priority: number
}
export interface HalfPlane {
  normal: Vector
  offset: number
}

export const add = (a: Vector, b: Vector): Vector => [a[0] + b[0], a[1] + b[1]]
export const times = (a: Vector, k: number): Vector => [a[0] * k, a[1] * k]
export const minus = (a: Vector, b: Vector) => add(a, times(b, -1))
export const dot = (a: Vector, b: Vector) => a[0] * b[0] + a[1] * b[1]
const cross = (a: Vector, b: Vector) => a[0] * b[1] - a[1] * b[0]
export const size = (a: Vector) => Math.hypot(...a)
export const unit = (a: Vector) => times(a, 1 / (size(a) || 1))
const clip = (a: Vector, most: number) => times(a, Math.min(1, most / (size(a) || 1)))
const sum = (all: Vector[]) => all.reduce(add, [0, 0])
const turn = ([x, z]: Vector, angle: number): Vector => [
  x * Math.cos(angle) - z * Math.sin(angle),
  x * Math.sin(angle) + z * Math.cos(angle),
]

export function neighboursOf(self: Body, all: Body[], range: number) {
  const apart = (other: Body) => size(minus(other.place, self.place))
  return all.filter((other) => other !== self && apart(other) < range).sort((a, b) => apart(a) - apart(b))
}

export function orcaPlane(self: Body, other: Body, horizon: number, dt: number): HalfPlane {
  const p = minus(other.place, self.place)
  const v = minus(self.velocity, other.velocity)
  const radii = self.radius + other.radius
  const time = size(p) <= radii ? dt : horizon
  const w = minus(v, times(p, 1 / time))
  const onTip = size(p) <= radii || (dot(w, p) < 0 && dot(w, p) ** 2 > radii ** 2 * dot(w, w))
  const normal = onTip
    ? unit(w)
    : turn(unit(p), (cross(p, w) > 0 ? 1 : -1) * (Math.asin(radii / size(p)) + Math.PI / 2))
  const change = onTip ? radii / time - size(w) : -dot(v, normal)
  return { normal, offset: dot(self.velocity, normal) + (change * other.priority) / (self.priority + other.priority) }
}

/** The allowed velocity nearest to `wanted`, by trying every corner and foot; undefined if none is allowed. */
export function nearestAllowed(planes: HalfPlane[], wanted: Vector, limit: number) {
  const tries = [clip(wanted, limit)]
  for (const { normal, offset } of planes) {
    const foot = times(normal, offset)
    const edge: Vector = [-normal[1], normal[0]]
    const chord = Math.sqrt(limit ** 2 - offset ** 2)
    const corners = planes.map((other) => (other.offset - dot(other.normal, foot)) / dot(other.normal, edge))
    tries.push(...[dot(wanted, edge), chord, -chord, ...corners].map((along) => add(foot, times(edge, along))))
  }
  return tries
    .filter((each) => size(each) <= limit + 1e-9 && worstBreach(planes, each) <= 1e-9)
    .sort((a, b) => size(minus(a, wanted)) - size(minus(b, wanted)))
    .at(0)
}

export function worstBreach(planes: HalfPlane[], velocity: Vector) {
  return Math.max(0, ...planes.map(({ normal, offset }) => offset - dot(normal, velocity)))
}

export function speedModelVelocity(self: Body, others: Body[]) {
  const offsets = others.map((other) => ({ d: minus(other.place, self.place), radii: self.radius + other.radius }))
  const pushes = offsets.map(({ d, radii }) => times(unit(d), 8 * Math.exp((radii - size(d)) / 0.1)))
  const heading = unit(minus(unit(self.preferred), sum(pushes)))
  const inTheWay = offsets.filter(({ d, radii }) => dot(heading, d) >= 0 && Math.abs(cross(heading, d)) <= radii)
  const gap = Math.min(...inTheWay.map(({ d, radii }) => size(d) - radii))
  return times(heading, Math.min(size(self.preferred), Math.max(0, gap)))
}

/** With separation 2, seek 1, alignment 1.5, cohesion 0.5, a greatest force of 4 and a mass of 2. */
export function steeredVelocity(self: Body, others: Body[], dt: number, prioritised: boolean) {
  const speed = size(self.preferred)
  const offsets = others.map((other) => minus(other.place, self.place))
  const forces = [times(sum(offsets.map((d) => times(d, 1 / dot(d, d)))), -2), minus(self.preferred, self.velocity)]
  if (others.length > 0) {
    forces.push(times(minus(times(sum(others.map((other) => other.velocity)), 1 / others.length), self.velocity), 1.5))
    forces.push(times(minus(times(unit(sum(offsets)), speed), self.velocity), 0.5))
  }
  const total = forces.reduce(
    (so, force) => add(so, prioritised ? clip(force, Math.max(0, 4 - size(so))) : force),
    [0, 0],
  )
  return clip(add(self.velocity, times(clip(total, 4), dt / 2)), speed)
}
