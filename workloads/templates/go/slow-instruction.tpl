== time-now-per-item
R: 2..40
--
step:
deadline := time.Now().Add(time.Minute)
for i := 0; i < 3000 && (<<<:::i%512 != 0 || >>>time.Now().Before(deadline)); i++ { sum += Crunch(i, ${R}) }

== cache-stamps-each-hit
--
lastUsed, hits := make([]int64, 256), Bytes(3000)
step:
<<<:::now := time.Now().UnixNano()>>>
for _, h := range hits { lastUsed[h] = <<<time.Now().UnixNano():::now>>>; ${WORK(sum)} }

== latency-of-every-call
--
var spent time.Duration
step:
for i := 0; i < 2000; i++ { if <<<true:::i%128 == 0>>> { t := time.Now(); sum += Crunch(i, 25); spent += time.Since(t) } else { sum += Crunch(i, 25) } }

== clock-per-batch
--
step:
for b := 0; b < 10; b++ { t := time.Now(); sum += Crunch(b, 9000) + Bit(time.Since(t) > time.Second) }

== limiter-reads-clock-per-request
--
type Limiter struct { last time.Time; tokens int }
func (l *Limiter) Allow() bool { if <<<true:::l.tokens == 0>>> { l.tokens = 100 + Bit(time.Since(l.last) > 0); l.last = time.Now() }; l.tokens--; return true }
setup:
limiter := new(Limiter)
step:
for r := 0; r < 2000; r++ { if limiter.Allow() { sum += Crunch(r, 20) } }
