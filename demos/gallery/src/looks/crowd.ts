import { figure, type Looks } from '../art.ts'

export default async (): Promise<Looks> => ({
  // The figure takes the place of the citizens' cylinder. Their size is their width, half a metre.
  shapes: { cylinder: await figure({ gear: ['Hair'], height: 1.75 / 0.5 }) },
  closeUp: [64, 40],
})
