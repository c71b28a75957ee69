import { basename } from 'node:path'
import type { Class, Element, File, FunctionPrototype, Program, PropertyPrototype, Type } from 'assemblyscript'

/** The members of `Struct`, which a field would hide. */
const RESERVED = 'address addressOf at constructor f32 f64 i32 reserve u32 update word write'.split(' ')
/** `CommonFlags.Const`, whose enum the compiler's types do not let us import. */
const CONST_FLAG = 8
const VIEWS: Partial<Record<string, string>> = { i32: 'i32', u32: 'u32', usize: 'u32', f32: 'f32', f64: 'f64' }

function exportsOf(file: File): [string, Element][] {
  return [...(file.exportsStar ?? []).flatMap(exportsOf), ...(file.exports ?? [])]
}

function typeName(type: Type): string {
  return type.getClass() ? 'usize' : type.toString()
}

function signature(name: string, prototype: FunctionPrototype): string[] {
  const [instance] = prototype.instances?.values() ?? []
  if (instance === undefined) return []
  const { parameterTypes, returnType } = instance.signature
  const numeric = (type: Type): string => (/^[iu]64$/.test(typeName(type)) ? 'bigint' : 'number')
  const parameters = parameterTypes.map(
    (type, index) => `${instance.getParameterName(index)}: ${typeName(type) === 'bool' ? 'boolean' : numeric(type)}`,
  )
  return [`  ${name}(${parameters.join(', ')}): ${typeName(returnType) === 'void' ? 'void' : numeric(returnType)}`]
}

/** Each accessor is short enough that V8 always inlines it, so a float that goes through one is never boxed. */
function struct(name: string, layout: Class, refuse: (problem: string) => never): string {
  const values: string[] = []
  const accessors: string[] = []
  let hasDoubles = false
  for (const [field, member] of layout.members ?? []) {
    const { instance, fieldDeclaration } = member as PropertyPrototype
    if (!instance?.isField || field.startsWith('_')) continue
    const type = typeName(instance.type)
    const view =
      VIEWS[type] ?? refuse(`${name}.${field} is a ${type}. Use ${Object.keys(VIEWS).join(', ')} or a class.`)
    const initial = fieldDeclaration?.initializer?.range.toString()
    if (RESERVED.includes(field)) refuse(`${name}.${field} has the name of a member of Struct. Rename it.`)
    if (initial !== undefined && initial !== '0') refuse(`${name}.${field} cannot start as ${initial}, only as 0.`)
    const [accepted, stored] =
      type === 'usize' ? ['number | ArrayBufferView', `this.addressOf(value, '${field}')`] : ['number', 'value']
    const index =
      type === 'f64' ? `(this.word >> 1) + ${instance.memoryOffset / 8}` : `this.word + ${instance.memoryOffset / 4}`
    hasDoubles ||= type === 'f64'
    values.push(`  readonly ${field}${initial ? '?' : ''}: ${accepted}`)
    accessors.push(
      `  get ${field}(): number { return this.${view}[${index}] }`,
      `  set ${field}(value: ${accepted}) { this.${view}[${index}] = ${stored} }`,
    )
  }
  const bytes = layout.nextMemoryOffset
  if (bytes % 4 !== 0) refuse(`${name} has ${bytes} bytes. Pad it to a multiple of 4.`)
  return [
    `export class ${name} extends Struct<{\n${values.join('\n')}\n}> {`,
    `  static readonly bytes: number = ${bytes}`,
    `  constructor(memory: Allocator) { super(memory, ${bytes}, ${hasDoubles}) }`,
    ...accessors,
    '}',
  ].join('\n')
}

/** A constant as it was written: the f32 that is nearest to 1.8 gives 1.8. */
function literal(type: string, value: number | bigint): string {
  if (typeof value === 'bigint') return `${type === 'u64' ? BigInt.asUintN(64, value) : value}n`
  if (type === 'u32' || type === 'usize') return String(value >>> 0)
  for (let digits = 1; type === 'f32' && digits < 10; digits++) {
    const short = Number(value.toPrecision(digits))
    if (Math.fround(short) === value) return String(short)
  }
  return String(value)
}

/** TypeScript for all that a kernel's file exports: classes, constants, enums, and the functions as `Exports`. */
export async function bindingsOf(
  file: string,
  program: Program,
  wasm: WebAssembly.Exports,
  kit: string,
): Promise<string> {
  const as = await import('assemblyscript')
  const refuse = (problem: string): never => {
    throw new Error(`${file}: ${problem}`)
  }
  const read = (name: string): number | bigint => (wasm[name] as WebAssembly.Global).value
  const entry = program.filesByName.get(basename(file, '.ts'))
  const lines: string[] = []
  const functions: string[] = []
  for (const [name, element] of exportsOf(entry as File)) {
    if (element instanceof as.FunctionPrototype) functions.push(...signature(name, element))
    else if (element instanceof as.ClassPrototype) {
      if (!element.hasDecorator(as.DecoratorFlags.Unmanaged)) refuse(`Kernels have no heap. Mark ${name} @unmanaged.`)
      const layout = program.resolver.resolveClass(element, null)
      lines.push(struct(name, layout ?? refuse(`${name} has a field of an unknown type.`), refuse))
    } else if (element instanceof as.Enum) {
      const members = [...(element.members?.keys() ?? [])].map((key) => `${key}: ${read(`${name}.${key}`)}`)
      lines.push(`export const ${name} = { ${members.join(', ')} } as const`)
    } else if (element instanceof as.Global) {
      if (!element.is(CONST_FLAG)) refuse(`Each thread would have its own ${name}. Keep it in a class's field.`)
      lines.push(`export const ${name} = ${literal(element.type.toString(), read(name))}`)
    }
  }
  if (lines.some((line) => line.startsWith('export class'))) {
    const allocate = 'allocate(type: Float64ArrayConstructor, length: number, purpose: string): Float64Array'
    lines.unshift(`import { Struct } from '${kit}'`, `type Allocator = { ${allocate} }`)
  }
  return [...lines, 'export interface Exports {', ...functions, '}'].join('\n')
}
