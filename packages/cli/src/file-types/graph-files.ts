import { checkGraph } from '@murmura/logic-nodes/internal'
import { counted } from '../io/format.ts'
import type { FileHandler } from './file-type.ts'

export const graphFiles: FileHandler = {
  check(bytes, file) {
    const { name, nodes, needs } = checkGraph(bytes, file)
    return [`${name} (${counted(nodes, 'node')})`, ...needs.map((need) => `  to bind: ${need}`)].join('\n')
  },
}
