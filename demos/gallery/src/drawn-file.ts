import type { Diagram, World } from 'murmura'
import { showDiagrams } from 'murmura/render'
import { byId } from './page.ts'

const SNIFFED_BYTES = 1 << 20
const TREE = /^[^{[]*<(root|BehaviorTree)[\s>/]/
const GRAPH = /^[^<]*?"nodes"\s*:\s*\[/
const GEOJSON = /"(coordinates|features)"\s*:/

/** The diagrams of a behavior tree or graph file. Any other file gives `undefined`. */
export async function diagramsOfFile(file: File): Promise<Diagram[] | undefined> {
  // Without its zeros, UTF-16 reads well enough to tell what it is.
  const head = (await file.slice(0, SNIFFED_BYTES).text()).replaceAll('\0', '')
  const isTree = TREE.test(head)
  if (!isTree && (!GRAPH.test(head) || GEOJSON.test(head))) return undefined
  const bytes = new Uint8Array(await file.arrayBuffer())
  if (!isTree) return [(await import('murmura/logic-nodes')).parseGraphDiagram(bytes, { file: file.name })]
  const trees = (await import('murmura/behavior-tree')).parseTreeDiagrams(bytes, { file: file.name })
  if (trees.length === 0) throw new Error(`${file.name} has no <BehaviorTree> of its own. Drop a file that has one.`)
  return trees
}

let putAway: (() => void) | undefined

/** Takes the drawing away, if there is one, and lets the demo behind it go on. */
export function closeDrawing(): void {
  putAway?.()
  putAway = undefined
}

/** Draws a file over the demo, which waits. */
export async function drawFile(name: string, diagrams: readonly Diagram[], world: World | undefined): Promise<void> {
  closeDrawing()
  const sheet = byId('drawing')
  const wasPlaying = world?.paused === false
  const listening = new AbortController()
  sheet.hidden = false
  byId('drawing-name').textContent = name
  byId('close-drawing').onclick = closeDrawing
  addEventListener('keydown', ({ key }) => key === 'Escape' && closeDrawing(), listening)
  if (wasPlaying) world.paused = true
  const mounting = showDiagrams(byId('drawing-area'), diagrams)
  putAway = () => {
    listening.abort()
    sheet.hidden = true
    if (wasPlaying) world.paused = false
    void mounting.then((remove) => remove())
  }
  await mounting
}
