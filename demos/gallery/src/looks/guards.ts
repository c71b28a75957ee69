import { Intruder } from '../../../scenarios/guards/components.ts'
import { figure, type Looks } from '../art.ts'

export default async (): Promise<Looks> => ({
  // Figures two metres tall take the place of the guards' capsule and the intruders' sphere.
  shapes: {
    capsule: await figure({ gear: ['Helmet', 'Rifle'], height: 2 / 1.6, centered: true }),
    sphere: await figure({ gear: ['Hair', 'Rifle'], height: 2 / 2.2, centered: true }),
  },
  bars: [{ value: [Intruder, 'health'], color: 0xff4f6a, width: 1.6 }],
  closeUp: [56, 34],
})
