== pow-for-square
E: 2 | 3
--
xs := Reals(3000)
step:
for _, x := range xs { d := x*9 - 4; sum += int(<<<math.Pow(d, ${E}):::d * d * [...]float64{2: 1, 3: d}[${E}]>>>); ${WORK(sum)} }

== pow-for-integer-powers
--
levels := Ints(3000, 30)
step:
for _, l := range levels { sum += <<<int(math.Pow(2, float64(l))):::1 << l>>>; ${WORK(sum)} }

== sine-per-sample
--
wave := make([]float64, 5000)
<<<:::period := Make(128, func(i int) float64 { return math.Sin(float64(i) * math.Pi / 64) })>>>
step:
for i := range wave { wave[i] = <<<math.Sin(float64(i) * math.Pi / 64):::period[i&127]>>>; ${WORK(sum)} }

== mod-for-wrapping
--
angles := Reals(2000)
step:
for _, a := range angles { a *= 5000; sum += int(<<<math.Mod(a, 360):::a - 360*math.Floor(a*(1.0/360))>>>); ${WORK(sum)} }

== log-of-small-counts
also: dependency-chain
--
counts := Ints(4000, 200)
<<<:::logs := Make(200, func(c int) float64 { return math.Log(float64(c + 1)) })>>>
step:
entropy := 0.0
for _, c := range counts { entropy += float64(c) * <<<math.Log(float64(c+1)):::logs[c]>>> }
sum += int(entropy)

== complex-abs-in-escape-test
also: dependency-chain
--
step:
for p := 0; p < 100; p++ { c, z := complex(float64(p)*0.002-0.3, 0.2), 0i; for n := 0; n < 60 && <<<cmplx.Abs(z) < 2:::real(z)*real(z)+imag(z)*imag(z) < 4>>>; n++ { z = z*z + c; sum++ } }

== gaussian-weights-per-pixel
also: repeated-work, dependency-chain, scalar-loop
--
weight := func(k int) float64 { return math.Exp(-float64(k*k) * 0.1) }
row := Reals(600)
<<<:::kernel := Make(9, weight)>>>
step:
for i := range row[9:] { t := 0.0; for k := 0; k < 9; k++ { t += row[i+k] * <<<weight(k):::kernel[k]>>> }; sum += int(t) }

== atan2-to-pick-a-side
also: branch-mispredict
--
xs, ys := Reals(3000), Reals(3000)
step:
for i, x := range xs { sum += Bit(<<<math.Atan2(ys[i], x) > math.Pi/4:::ys[i] > x>>>); ${WORK(sum)} }

== one-logarithm-per-block
--
step:
for b := 0; b < 50; b++ { sum += int(math.Log(float64(Crunch(b, 2000) + 1))) }
