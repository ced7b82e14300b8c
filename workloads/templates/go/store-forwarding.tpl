== bytes-then-word
--
scratch, values := make([]byte, 8), Bytes(6000)
step:
for _, v := range values { <<<scratch[0], scratch[2], scratch[5] = v, v>>1, v>>2; sum += int(binary.LittleEndian.Uint64(scratch)):::sum += int(v) | int(v>>1)<<16 | int(v>>2)<<40 | len(scratch)>>> }

== struct-built-then-copied
--
type Span struct{ a, b, c, d, e, f, g, h int32 }
setup:
spans := make([]Span, 900)
step:
for i := range spans { k := int32(i); <<<var s Span; s.a, s.c, s.f, s.h = k, k+1, k*2, k^5; spans[i] = s:::s := &spans[i]; s.a, s.c, s.f, s.h = k, k+1, k*2, k^5>>> }
