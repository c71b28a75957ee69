export { expression } from './expression.ts'
export { and, nand, nor, or, xnor, xor } from './gates.ts'
export { script } from './script.ts'
