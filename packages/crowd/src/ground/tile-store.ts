import { fingerprintOf } from '@murmura/ecs-core/base'
import type * as navcat from 'navcat'
import { bakeTile, type Navcat, type Sampling } from './bake.ts'
import type { NavMesh } from './nav-mesh.ts'
import type { Tiling } from './tiling.ts'

/** A tile is kept until so many meshes have been put together without it, which covers a rollback. */
const KEPT_FOR = 16

/** The baked tiles of one definition, by all that they were made from. This is only a cache. */
export class TileStore {
  readonly nav: Navcat
  readonly definition: NavMesh
  private readonly tiles = new Map<string, { baked: navcat.NavMeshTileParams | undefined; lastUse: number }>()
  private uses = 0

  constructor(nav: Navcat, definition: NavMesh) {
    this.nav = nav
    this.definition = definition
  }

  /** Puts a mesh together, baking the tiles that are new. Nothing if there is nothing to walk on. */
  meshOf(tiling: Tiling, sampling: Sampling): navcat.NavMesh | undefined {
    const { nav, tiles } = this
    const mesh = nav.createNavMesh()
    mesh.origin = [tiling.minX, 0, tiling.minZ]
    mesh.tileWidth = mesh.tileHeight = tiling.side
    this.uses++
    for (const piece of tiling.pieces.values()) {
      const key = fingerprintOf([sampling, piece])
      const { baked } = tiles.get(key) ?? { baked: bakeTile(nav, this.definition, piece, sampling) }
      tiles.set(key, { baked, lastUse: this.uses })
      if (baked !== undefined) nav.addTile(mesh, nav.buildTile(baked))
    }
    for (const [key, { lastUse }] of tiles) if (lastUse < this.uses - KEPT_FOR) tiles.delete(key)
    return Object.keys(mesh.tiles).length > 0 ? mesh : undefined
  }
}
