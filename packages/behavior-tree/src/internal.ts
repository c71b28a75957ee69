export { treeFileOf } from './xml/tree-file.ts'
export { TreeSet } from './xml/tree-set.ts'
