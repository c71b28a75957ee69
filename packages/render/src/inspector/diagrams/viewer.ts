import type { Diagram } from '@murmura/ecs-core'
import { element } from '../dom.ts'
import { diagramOf, isDrawable } from '../tracing/drawable.ts'
import { Figure } from './figure.ts'
import { particularsOf } from './sidebar.ts'
import { diagramStyle } from './style.ts'

/** Diagrams without a world, one at a time. Returns the function that takes them away. */
export function mountViewer(container: HTMLElement, given: readonly Diagram[]): () => void {
  const diagrams = [...given]
  const menu = Object.assign(element('select', ''), { ariaLabel: 'Diagram' })
  const size = element('span', 'murmura-quiet')
  const sidebar = element('div', 'murmura-sidebar')
  const showNode = (): void => {
    const node = diagrams[menu.selectedIndex].nodes[figure.chosen as number]
    sidebar.hidden = node === undefined
    sidebar.replaceChildren(...(node ? [element('div', '', ...particularsOf(node))] : []))
  }
  const show = (diagram: Diagram): void => {
    if (!diagrams.includes(diagram)) diagrams.push(diagram)
    menu.replaceChildren(...diagrams.map((each) => new Option(each.name, '', false, each === diagram)))
    const count = diagram.nodes.filter(({ role }) => role !== 'initial' && role !== 'any').length
    size.textContent = `${count} ${count === 1 ? 'node' : 'nodes'}`
    figure.show(diagram)
    showNode()
  }
  const figure = new Figure(showNode, (held) => isDrawable(held) && show(diagramOf(held)))
  menu.onchange = (): void => show(diagrams[menu.selectedIndex])
  const body = element('div', 'murmura-body', element('div', 'murmura-main', figure.element), sidebar)
  const root = element(
    'section',
    'murmura-diagrams murmura-viewer',
    diagramStyle(),
    element('header', '', menu, size),
    body,
  )
  container.append(root)
  // A container without a height of its own.
  if (root.clientHeight === 0) root.style.height = '100vh'
  show(diagrams[0])
  return () => {
    figure.dispose()
    root.remove()
  }
}
