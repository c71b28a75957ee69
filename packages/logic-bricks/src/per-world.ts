import { service, type World } from '@murmura/ecs-core'

/** Gives each world one of something, made at first use. It must hold no state of the simulation. */
export function perWorld<Made>(name: string, make: (world: World) => Made): (world: World) => Made {
  const key = service<Made>(name)
  return (world) => {
    if (world.tryUse(key) === undefined) world.provide(key, make(world))
    return world.use(key)
  }
}
