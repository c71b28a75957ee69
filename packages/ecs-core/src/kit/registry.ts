import type { AnyComponent } from '../api/world.ts'
import { compareText } from '../base/plain-data.ts'

/** What a package has set up in one world for each of its behaviours, in an order that does not depend on first use. */
export class Registry<Runtime> {
  /** By name. Replaced, never changed, since a behaviour may be the first to use another while the list is walked. */
  inOrder: readonly Runtime[] = []
  private readonly names = new Map<Runtime, string>()
  private readonly byComponent = new Map<AnyComponent, Runtime>()

  /** Call it from the component's `setup`. If that throws instead, the world refuses the component from then on. */
  add(component: AnyComponent, name: string, runtime: Runtime): void {
    const { names } = this
    names.set(runtime, name)
    this.byComponent.set(component, runtime)
    this.inOrder = [...names].sort((left, right) => compareText(left[1], right[1])).map(([each]) => each)
  }

  get(component: AnyComponent): Runtime | undefined {
    return this.byComponent.get(component)
  }
}
