/** Whether a task that a component stands for, such as following a path, is over. */
export type BehaviorStatus = 'running' | 'done' | 'failed'

/** How a behaviour shows one entity to the inspector: a tree of labelled lines. */
export interface BehaviorView {
  readonly label: string
  /** Default: `idle`. */
  readonly state?: 'idle' | 'active' | 'success' | 'failure'
  /** A short value or remark beside the label. */
  readonly detail?: string
  readonly children?: readonly BehaviorView[]
}
