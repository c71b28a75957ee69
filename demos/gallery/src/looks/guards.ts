import { BoxGeometry, type BufferGeometry, CylinderGeometry } from 'three'
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js'
import { Intruder } from '../../../scenarios/guards/components.ts'
import { figure, type Looks } from '../art.ts'

/** A shaft between a plinth and a capital, in a unit cube. */
function pillar(): BufferGeometry {
  const slabs = [-0.44, 0.44].map((y) => new BoxGeometry(1, 0.12, 1).translate(0, y, 0))
  return mergeGeometries([new CylinderGeometry(0.4, 0.46, 0.8, 10, 1, true), ...slabs])
}

export default async (): Promise<Looks> => ({
  // Figures two metres tall take the place of the guards' capsule and the intruders' sphere.
  shapes: {
    capsule: await figure({ gear: ['Helmet', 'Rifle'], height: 2 / 1.6, centered: true }),
    sphere: await figure({ gear: ['Hair', 'Rifle'], height: 2 / 2.2, centered: true }),
    box: { geometry: pillar() },
  },
  bars: [{ value: [Intruder, 'health'], color: 0xff4f6a, width: 1.6 }],
  closeUp: [48, 28],
})
