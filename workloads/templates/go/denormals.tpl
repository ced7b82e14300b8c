== filter-state-decays
also: scalar-loop
--
state := Filled(2000, float32(<<<1e-40:::1e-4>>>))
step:
for i, s := range state { state[i] = s*0.75 + s*0.25 }

== tiny-probabilities-scaled
also: scalar-loop
--
p, q, scale := Filled(2000, <<<1e-311:::1e-11>>>), Reals(2000), Reals(2000)
step:
for i := range q { q[i] = p[i] * scale[i] * 0.9 }
