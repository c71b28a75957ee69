import { type AnyComponent, type Diagram, MurmuraError } from '@murmura/ecs-core'
import { checkArray, show } from '@murmura/ecs-core/base'
import { diagramOf, isDrawable } from './tracing/drawable.ts'

/**
 * Draws machines, trees, brick sets, graphs or the diagrams of files in an element, without a world. It loads its
 * libraries when called, and gives the function that takes the drawing away.
 */
export async function showDiagrams(
  container: HTMLElement,
  diagrams: readonly (Diagram | AnyComponent)[],
): Promise<() => void> {
  if (!(container instanceof HTMLElement))
    throw new MurmuraError(`showDiagrams needs an element to draw in, but got ${show(container)}.`)
  checkArray('showDiagrams', diagrams, 'diagrams or behaviours')
  if (diagrams.length === 0) throw new MurmuraError('showDiagrams was given nothing to draw.')
  const checked = diagrams.map((each) => {
    if (isDrawable(each as AnyComponent)) return diagramOf(each as AnyComponent)
    if (Array.isArray((each as Diagram)?.nodes)) return each as Diagram
    throw new MurmuraError(
      `showDiagrams: ${show(each)} is not a diagram, machine, state set, tree, brick set or graph.`,
    )
  })
  const { mountViewer } = await import('./diagrams/viewer.ts')
  return mountViewer(container, checked)
}
