import { checkGraph } from '@murmura/logic-nodes/internal'
import type { FileHandler } from './file-type.ts'

export const graphFiles: FileHandler = {
  check(bytes, file) {
    const { name, nodes, needs } = checkGraph(bytes, file)
    const size = `${nodes} ${nodes === 1 ? 'node' : 'nodes'}`
    return [`${name} (${size})`, ...needs.map((need) => `  to bind: ${need}`)].join('\n')
  },
}
