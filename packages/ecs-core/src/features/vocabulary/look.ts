import { component, flag } from '../../api/component.ts'
import { f32, string, u32 } from '../../api/fields.ts'

/**
 * How an entity is drawn, by the three.js view and in pictures.
 *
 * - `shape`: a mesh (`sphere`, `box`, `capsule`, `cylinder`, `cone`, `plane`), a sprite (`dot`, `glow`, `ring`), or a
 *   name that the view has been given. Each fills a unit cube around the entity's position.
 * - `color`: 0xRRGGBB.
 * - `size`: metres across, times `Scale` if the entity has one.
 */
export const Look = component('Look', { shape: string('sphere'), color: u32(0xffffff), size: f32(1) })

/** Keeps an entity from being drawn. Its logic and physics go on. */
export const Hidden = flag('Hidden')
