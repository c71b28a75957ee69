import type { Brief, Layout } from './layout.ts'
import type { Box } from './svg.ts'

const ROLES = ['sensor', 'controller', 'actuator'] as const
const HEADINGS = ['Sensors', 'Controllers', 'Actuators']
const [TOP, GAP, COLUMN_GAP, INSET] = [24, 13, 60, 10]

/** Three columns. Controllers stand in their order inside their states, and the other bricks level with theirs. */
export function layOut({ diagram: { nodes, edges }, cards }: Brief): Layout {
  const having = (role: string): number[] => nodes.flatMap((node, index) => (node.role === role ? index : []))
  const states = having('state')
  const widths = ROLES.map((role) =>
    Math.max(70, ...[...having(role), ...(role === 'controller' ? states : [])].map((node) => cards[node].width)),
  )
  const lefts = [0, widths[0] + COLUMN_GAP, widths[0] + widths[1] + 2 * COLUMN_GAP]
  const boxes: Box[] = []
  const place = (node: number, column: number, y: number): number => {
    boxes[node] = { x: lefts[column], y, width: widths[column], height: cards[node].height }
    return y + cards[node].height + GAP
  }
  const middleOf = (node: number): number => boxes[node].y + boxes[node].height / 2
  /** Stacks the controllers of a state, each with room beside it for the bricks that it is the first to use. */
  const stack = (state: number | undefined, top: number): number => {
    let y = top
    for (const controller of having('controller').filter((node) => nodes[node].parent === state)) {
      const fresh = (linked: number[]): number[] => [...new Set(linked)].filter((node) => !boxes[node])
      const sensors = fresh(edges.flatMap(({ from, to }) => (to === controller ? from : [])))
      const actuators = fresh(edges.flatMap(({ from, to }) => (from === controller ? to : [])))
      const columns = [sensors, [controller], actuators]
      const heights = columns.map((column) => column.reduce((sum, node) => sum + cards[node].height + GAP, 0))
      const tallest = Math.max(...heights)
      for (const [index, column] of columns.entries())
        column.reduce((at, node) => place(node, index, at), y + (tallest - heights[index]) / 2)
      y += tallest
    }
    return y
  }
  let bottom = stack(undefined, TOP)
  for (const state of states) {
    const end = stack(state, bottom + cards[state].height)
    boxes[state] = { x: lefts[1] - INSET, y: bottom, width: widths[1] + 2 * INSET, height: end - bottom - 4 }
    bottom = end + GAP
  }
  // What is left is linked only from other entities.
  const ends = [0, 2].map((column) =>
    having(ROLES[column])
      .filter((node) => !boxes[node])
      .reduce((y, node) => place(node, column, y), bottom),
  )
  return {
    width: lefts[2] + widths[2],
    height: Math.max(...ends) - GAP,
    boxes,
    headings: HEADINGS.map((text, column) => ({ text, x: lefts[column] + widths[column] / 2, y: 8 })),
    routes: edges.map(({ from, to }) => {
      const [start, end] = [boxes[from].x + boxes[from].width, boxes[to].x]
      const middle = (start + end) / 2
      return {
        path: `M${start} ${middleOf(from)}C${middle} ${middleOf(from)} ${middle} ${middleOf(to)} ${end} ${middleOf(to)}`,
      }
    }),
  }
}
