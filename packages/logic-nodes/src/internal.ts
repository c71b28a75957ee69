export { checkGraph } from './files/read.ts'
