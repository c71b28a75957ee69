import type { TextStyle } from './surface.ts'

// A stroke font, so that text is smooth at any size. Each word after the character is one stroke, as x and y digits:
// x runs from 0 to 4; y is 0 at the top of capitals, 2 at the top of small letters, 6 on the baseline and 8 below it.
const DRAWINGS = String.raw`
A 062046 1434; B 06003041423303 3344453606; C 4130100105163645; D 00304145360600; E 40000646 0333; F 400006 0333
G 41301001051636454323; H 0006 4046 0343; I 1030 2026 1636; J 4045361605; K 0006 4004 1346; L 000646; M 0600234046
N 06004640; O 103041453616050110; P 06003041423303; Q 103041453616050110 2447; R 06003041423303 2346
S 413010010213334445361605; T 0040 2026; U 000516364540; V 002640; W 0016233640; X 0046 4006; Y 002340 2326; Z 00400646
a 12324346 441405163645; b 0006 0312324345361605; c 4332120305163645; d 4046 4332120305163645; e 044443321203051636
f 40302126 0242; g 42473818 4332120305163645; h 0006 0312324346; i 122226 1636 2020; j 2232372818 3030
k 0006 3205 2446; l 1020253646; m 0206 03122326 23324346; n 0206 0312324346; o 123243453616050312
p 0208 0312324345361605; q 4248 4332120305163645; r 1216 143242; s 4212031434453606; t 10152646 0242
u 0205163645 4246; v 022642; w 0216233642; x 0246 4206; y 0226 421808; z 02420646
0 103041453616050110; 1 112026 1636; 2 01103041420646; 3 01103041423323 334445361605; 4 36300444
5 400003334445361605; 6 30100105163645443303; 7 004016; 8 13020110304142331304051636454433; 9 16364541301001021343
. 2626; , 2617; : 2323 2626; ! 2024 2626; ? 01103041422324 2626; ' 2021; " 1011 3031; ( 30222537; ) 10222517
[ 30202737; ] 10202717; { 30202213242737; } 10202233242717; < 410345; > 014305; = 0242 0444; + 0343 2125; - 1333
* 2125 0244 4204; / 4006; \ 0046; | 2027; _ 0747; % 4006 0010110100 3545463635; # 1016 3036 0242 0444; ^ 022042
~ 03123443; & 46121120310405162644; @ 3616050110304144242242; $ 4111021333443505 2026; ° 1030321210; · 2323
× 1234 3214; μ 0208 05163645 4246; ± 0242 2024 0646; ² 1020311333; ³ 10303313 2131; – 0343; … 0606 2626 4646`
const UNKNOWN = ['0040460600']
const ADVANCE = 5.9
const WIDTH = 4
const NARROWING = 0.86
const UNITS_PER_SIZE = 8.4

const glyphs = new Map<string, string[]>([
  [' ', []],
  [';', ['2323', '2617']],
])
for (const drawing of DRAWINGS.trim().split(/; |\n/)) {
  const [character, ...strokes] = drawing.split(' ')
  glyphs.set(character, strokes)
}

function charactersOf(text: string): string[] {
  return [...text.replaceAll('µ', 'μ').normalize('NFD').replace(/\p{M}/gu, '')]
}

export function textWidth(text: string, size: number): number {
  return ((charactersOf(text).length * ADVANCE - (ADVANCE - WIDTH)) * NARROWING * size) / UNITS_PER_SIZE
}

/** The polylines that spell `text`. */
export function strokesOf(text: string, x: number, y: number, { size, align = 'start' }: TextStyle): number[][] {
  const unit = size / UNITS_PER_SIZE
  const left = x - textWidth(text, size) * { start: 0, middle: 0.5, end: 1 }[align]
  return charactersOf(text).flatMap((character, column) =>
    (glyphs.get(character) ?? UNKNOWN).map((stroke) =>
      Array.from(stroke, (digit, index) =>
        index % 2 === 0 ? left + (column * ADVANCE + Number(digit)) * unit * NARROWING : y + (Number(digit) - 3) * unit,
      ),
    ),
  )
}
