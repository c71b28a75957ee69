import type { Diagram } from '@murmura/ecs-core'
import { MurmuraError } from '@murmura/ecs-core/base'
import type { DiagramEdge } from '@murmura/ecs-core/kit'
import Elk from 'elkjs/lib/elk.bundled.js'
import type { ELK, ElkExtendedEdge, ElkNode } from 'elkjs/lib/elk-api.js'
import type { Brief, Layout, Route } from './layout.ts'
import { type Box, clip, roundedPath, widthOf } from './svg.ts'

/** The layout holds up the page, for a time that grows faster than the diagram. */
const MAX_PARTS = 3000
const LARGE = 300
const LABEL = { width: 170, height: 16 }
/** The room for a value on a wire, by its type. */
const VALUE_WIDTHS: Readonly<Record<string, number>> = { boolean: 40, number: 58 }
const VALUE_WIDTH = 128
const VALUE_GAP = 9

/** For each level of states. A search from the dot at which it starts decides which arrows point back. */
const LEVEL = {
  'elk.layered.cycleBreaking.strategy': 'DEPTH_FIRST',
  'elk.spacing.nodeNode': '22',
  'elk.spacing.edgeNode': '14',
  'elk.spacing.edgeEdge': '12',
  'elk.spacing.edgeLabel': '3',
  'elk.spacing.nodeSelfLoop': '18',
  'elk.layered.spacing.nodeNodeBetweenLayers': '18',
  'elk.layered.spacing.edgeNodeBetweenLayers': '16',
}

const elk = new (Elk as unknown as new () => ELK)()

const valueWidthOf = ({ type }: { type: string }): number => VALUE_WIDTHS[type] ?? VALUE_WIDTH

/** A node is laid out with room on its right for the values that leave it. */
function shapeOf({ diagram: { nodes }, cards }: Brief, index: number): ElkNode {
  const { width, height, inputs, outputs } = cards[index]
  const full = width + Math.max(0, ...(nodes[index].outputs ?? []).map((each) => valueWidthOf(each) + VALUE_GAP))
  const ports = [
    ...inputs.map((y, at) => ({ id: `${index} in ${at}`, x: 0, y, layoutOptions: { 'elk.port.side': 'WEST' } })),
    ...outputs.map((y, at) => ({ id: `${index} out ${at}`, x: full, y, layoutOptions: { 'elk.port.side': 'EAST' } })),
  ]
  const layoutOptions: Record<string, string> = ports.length > 0 ? { 'elk.portConstraints': 'FIXED_POS' } : {}
  return { id: String(index), width: full, height, ports, layoutOptions, children: [] }
}

function lineOf({ from, to, output, input, label }: DiagramEdge, index: number): ElkExtendedEdge {
  const layoutOptions = { 'elk.edgeLabels.inline': 'true' }
  return {
    id: `edge ${index}`,
    sources: [output === undefined ? String(from) : `${from} out ${output}`],
    targets: [input === undefined ? String(to) : `${to} in ${input}`],
    labels: label
      ? [{ text: label, width: widthOf(clip(label, LABEL.width)) + 10, height: LABEL.height, layoutOptions }]
      : [],
  }
}

function routeOf({ nodes, edges }: Diagram, boxes: readonly Box[], line: ElkExtendedEdge, index: number): Route {
  const { from, output } = edges[index]
  const points = (line.sections ?? []).flatMap(({ startPoint, bendPoints = [], endPoint }) => [
    startPoint,
    ...bendPoints,
    endPoint,
  ])
  const socket = nodes[from].outputs?.[output as number]
  if (socket === undefined) return { path: roundedPath(points), label: line.labels?.[0] as Box | undefined }
  const start = { x: boxes[from].x + boxes[from].width, y: points[0].y }
  const label = {
    x: start.x + VALUE_GAP,
    y: start.y - LABEL.height / 2,
    width: valueWidthOf(socket),
    height: LABEL.height,
  }
  return { path: roundedPath([start, ...points.slice(1)], 12), label }
}

/** Layers, for a statechart with its states inside each other, or a graph with its sockets. */
export async function layOut(brief: Brief): Promise<Layout> {
  const { diagram, cards, direction } = brief
  const { name, kind, nodes, edges } = diagram
  const parts = nodes.length + edges.length
  if (parts > MAX_PARTS)
    throw new MurmuraError(
      `${name} is too large to draw: it has ${parts} nodes and lines, and the most is ${MAX_PARTS}.`,
    )
  const shapes = nodes.map((_, index) => shapeOf(brief, index))
  const root: ElkNode = {
    id: 'root',
    children: [],
    edges: edges.map(lineOf),
    layoutOptions: {
      ...LEVEL,
      'elk.algorithm': 'layered',
      'elk.direction': direction.toUpperCase(),
      'elk.padding': '[top=0,left=0,bottom=0,right=0]',
      'elk.hierarchyHandling': nodes.some(({ parent }) => parent !== undefined) ? 'INCLUDE_CHILDREN' : 'INHERIT',
      'elk.json.edgeCoords': 'ROOT',
      'elk.json.shapeCoords': 'ROOT',
      'elk.aspectRatio': '2.5',
      'elk.layered.thoroughness': parts > LARGE ? '1' : '7',
      'elk.layered.nodePlacement.strategy': parts > LARGE ? 'BRANDES_KOEPF' : 'NETWORK_SIMPLEX',
    },
  }
  for (const [index, { parent }] of nodes.entries()) {
    const outer = parent === undefined ? root : shapes[parent]
    outer.children?.push(shapes[index])
    if (parent === undefined) continue
    const { width, height } = cards[parent]
    // The frame must be as wide as its own name. A downward layout is worked out on its side.
    outer.layoutOptions = {
      ...LEVEL,
      'elk.padding': `[top=${height + 8},left=14,bottom=14,right=14]`,
      'elk.nodeSize.constraints': 'MINIMUM_SIZE',
      'elk.nodeSize.minimum': direction === 'down' ? `(${height},${width})` : `(${width},${height})`,
    }
  }
  const placed = await elk.layout(root)
  const boxes: Box[] = []
  const collect = ({ children = [] }: ElkNode): void => {
    for (const child of children) {
      const { id, x = 0, y = 0, width = 0, height = 0 } = child
      boxes[Number(id)] = { x, y, height, width: kind === 'graph' ? cards[Number(id)].width : width }
      collect(child)
    }
  }
  collect(placed)
  const routes = (placed.edges ?? []).map((line, index) => routeOf(diagram, boxes, line, index))
  return { width: placed.width ?? 0, height: placed.height ?? 0, boxes, routes }
}
