export { type LogicNode, type NodeType, nodeType } from './authoring/node-type.ts'
export {
  choiceSetting,
  definitionSetting,
  type NodeSetting,
  optionalSocket,
  type SocketInput,
  type SocketOutput,
  socket,
} from './authoring/sockets.ts'
export type { Cell, Evaluator, NodeSpec } from './authoring/spec.ts'
export { graphController } from './controller.ts'
export { parseGraphDiagram } from './files/diagrams.ts'
export { type ParseGraphOptions, parseGraph } from './files/read.ts'
export { toJson, toMermaid } from './files/write.ts'
export { type AttachOptions, type Graph, graph } from './graph.ts'
/** The built-in nodes. Call them inside `graph`. */
export * as nodes from './nodes/index.ts'
export { CurvePoints, curvePoints } from './nodes/paths.ts'
export { type LogicNodesOptions, logicNodes } from './plugin.ts'
export { type FourKeyOptions, fourKeyMovement } from './presets.ts'
export { GraphGlobals } from './values/store.ts'
export type { Dictionary, SocketType, SocketValue } from './values/value.ts'
