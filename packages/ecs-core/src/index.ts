export { MurmuraError } from './errors.ts'
