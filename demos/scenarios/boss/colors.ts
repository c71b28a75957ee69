/** The glow of each kind of bullet. */
export const COLORS = {
  petal: 0xff6fb1,
  dart: 0x5fd0ff,
  seed: 0xa5e075,
  spark: 0xffb238,
  bolt: 0x6ee7d0,
  ember: 0xfff1c2,
}
