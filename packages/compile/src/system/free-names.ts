// What to tell someone whose step names something outside it.
import type { Plan } from './plan.ts'

const SCOPE = 'dt tick time entity math values near lookup uses random add remove despawn emit totals'
const OUTSIDE = 'Pass numbers and tables through the "values" option, and functions through "uses"'

const FIXES: Readonly<Record<string, string>> = {
  console: 'To log or to set breakpoints, run it as JavaScript with the option "debug: true".',
  world: 'Ask it for numbers in the "values" option, as in values: (world) => ({ … }), and read them from the scope.',
  Date: 'Use time or tick from the scope, which replay.',
  performance: 'Use time or tick from the scope, which replay.',
}

export function fixFor({ uses, stores, tags, events }: Plan, name: string): string {
  const isIn = (entries: readonly (readonly [string, unknown])[]): boolean => entries.some(([key]) => key === name)
  if (Object.hasOwn(uses, name)) {
    return `Call it as uses.${name}, with "uses" from the scope. To call it from a helper, hand that helper "uses" as an argument.`
  }
  if (Object.hasOwn(stores, name)) return `Take it from the first parameter: ({ ${name} }) => …`
  if (isIn(tags)) return `Write add.${name}() or remove.${name}(), with "add" and "remove" from the scope.`
  if (isIn(events)) return `Write emit.${name}({ … }), with "emit" from the scope.`
  if (Object.hasOwn(FIXES, name)) return FIXES[name]
  if (SCOPE.split(' ').includes(name)) {
    return `Take it from the scope, (stores, { ${name} }) => …, and hand it to helpers as an argument.`
  }
  if (/^_*cov(erage)?_/i.test(name)) {
    return 'It seems to be instrumented for coverage. Use the "v8" provider, or leave this file out.'
  }
  if (name.startsWith('__vi')) return `Nor can it see what its file imports. Take math from the scope. ${OUTSIDE}.`
  return `${OUTSIDE}: with values: () => ({ ${name} }), the scope has values.${name}.`
}
