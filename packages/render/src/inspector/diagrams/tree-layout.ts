import { hierarchy, tree } from 'd3-hierarchy'
import type { Brief, Layout } from './layout.ts'
import { type Box, type Point, roundedPath } from './svg.ts'

const GAPS = { down: { sibling: 14, cousin: 26, level: 42 }, right: { sibling: 16, cousin: 24, level: 64 } }

/** A tidy tree, with children in order: from left to right, or from top to bottom. */
export function layOut({ diagram: { nodes, edges }, cards, direction, folded }: Brief): Layout {
  const isDown = direction === 'down'
  const gaps = GAPS[direction]
  const breadthOf = (node: number): number => (isDown ? cards[node].width : cards[node].height)
  const depthOf = (node: number): number => (isDown ? cards[node].height : cards[node].width)
  const children = nodes.map((): number[] => [])
  for (const { from, to } of edges) if (!folded.has(from)) children[from].push(to)
  const placed = tree<number>()
    .nodeSize([1, 1])
    .separation(
      (one, other) =>
        (breadthOf(one.data) + breadthOf(other.data)) / 2 + (one.parent === other.parent ? gaps.sibling : gaps.cousin),
    )(hierarchy(0, (node) => children[node]))
    .descendants()
  const thickness: number[] = []
  for (const { data, depth } of placed) thickness[depth] = Math.max(thickness[depth] ?? 0, depthOf(data))
  const starts = [0]
  for (const each of thickness) starts.push(starts[starts.length - 1] + each + gaps.level)
  const first = placed.reduce((least, { x, data }) => Math.min(least, x - breadthOf(data) / 2), 0)
  const last = placed.reduce((most, { x, data }) => Math.max(most, x + breadthOf(data) / 2), 0)
  const at = (across: number, along: number): Point =>
    isDown ? { x: across - first, y: along } : { x: along, y: across - first }
  const boxes: Box[] = []
  const paths: string[] = []
  for (const { data, x, depth, parent } of placed) {
    boxes[data] = {
      ...at(x - breadthOf(data) / 2, starts[depth]),
      width: cards[data].width,
      height: cards[data].height,
    }
    if (parent === null) continue
    const bend = starts[depth] - gaps.level * 0.4
    const from = at(parent.x, starts[depth - 1] + depthOf(parent.data))
    paths[data] = roundedPath([from, at(parent.x, bend), at(x, bend), at(x, starts[depth])])
  }
  const { x: width, y: height } = at(last, starts[starts.length - 1] - gaps.level / 2)
  return { width, height, boxes, routes: edges.map(({ to }) => (boxes[to] ? { path: paths[to] } : undefined)) }
}
