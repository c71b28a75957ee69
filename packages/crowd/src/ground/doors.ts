import { resource } from '@murmura/ecs-core'

/** The names of the doors that are closed, in order, and whether any has moved since walkers last looked. */
export const Doors = resource('CrowdDoors', { closed: [] as string[], moved: false })
