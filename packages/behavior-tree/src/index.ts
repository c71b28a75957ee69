export { type BehaviorTree, behaviorTree } from './behavior-tree.ts'
export type { KeyReference, Port, Ports, Setting } from './blackboard/port.ts'
export type { Value } from './blackboard/value.ts'
export type { CompositeHooks, Decision } from './engine/composite-runner.ts'
export type { DecoratorHooks } from './engine/decorator-runner.ts'
export type { LeafHooks, LeafTick, LeafTickAll } from './engine/leaf-runner.ts'
export type { NodeStatus } from './engine/monitor.ts'
export { toMermaid } from './mermaid.ts'
export type { Abort, NodeOptions, TreeNode } from './node.ts'
export {
  type ConditionalEvaluatorOptions,
  conditionalEvaluator,
  ifThenElse,
  switchOn,
  type TryCatchOptions,
  tryCatch,
  whileDoElse,
} from './nodes/branches.ts'
export {
  action,
  type CustomCompositeOptions,
  type CustomOptions,
  composite,
  condition,
  decorator,
  type NodeContext,
  type NodeSetup,
} from './nodes/custom.ts'
export { type HoldSetup, hold } from './nodes/hold.ts'
export { interrupt, performInterruption } from './nodes/interrupt.ts'
export {
  type PreconditionOptions,
  precondition,
  type SubtreeOptions,
  script,
  scriptCondition,
  setBlackboard,
  skipUnlessUpdated,
  subtree,
  unsetBlackboard,
  waitValueUpdate,
  wasEntryUpdated,
} from './nodes/keys.ts'
export type { CompositeOptions } from './nodes/kinds.ts'
export { type LoopOptions, loop, type RepeaterOptions, repeat, repeater, retry } from './nodes/loops.ts'
export { pipelineSequence, type RoundRobinOptions, rateController, recovery, roundRobin } from './nodes/navigation.ts'
export {
  type ParallelAllOptions,
  type ParallelOptions,
  parallel,
  parallelAll,
  parallelComplete,
  parallelSelector,
} from './nodes/parallel.ts'
export { reactiveSelector, reactiveSequence, selectorEvaluator, utilitySelector } from './nodes/reactive.ts'
export {
  fail,
  idle,
  inverter,
  type RunOnceOptions,
  returnFailure,
  returnSuccess,
  runOnce,
  succeed,
  untilFailure,
  untilSuccess,
} from './nodes/results.ts'
export {
  asyncSelector,
  asyncSequence,
  prioritySelector,
  randomSelector,
  randomSequence,
  type SerialOptions,
  selector,
  sequence,
  sequenceWithMemory,
} from './nodes/serial.ts'
export { oneAtATime, type TaskGuardOptions, taskGuard } from './nodes/sharing.ts'
export { type CooldownOptions, cooldown, delay, timeout, wait } from './nodes/timing.ts'
export type { TreeOptions } from './plan/plan.ts'
export type { LeafResult, Outcome, Status } from './status.ts'
export { type Blackboard, behaviorTrees, Trees } from './trees.ts'
export type { Binding } from './xml/assembler.ts'
export { parseTreeDiagrams } from './xml/diagrams.ts'
export type { TreeFileOptions } from './xml/documents.ts'
export { type BuildOptions, parseBehaviorTrees, type TreeFile, type UnknownNode } from './xml/tree-file.ts'
