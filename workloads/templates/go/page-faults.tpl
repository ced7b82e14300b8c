== memory-returned-after-each-batch
also: malloc-churn, context-switches, small-syscalls
M: 2..8
--
<<<:::buf := make([]byte, ${M}<<20)>>>
step:
<<<debug.FreeOSMemory(); buf := make([]byte, Opaque(${M}<<20)):::>>>
for i := 0; i < len(buf); i += 64 { buf[i] = byte(i >> 6) }

== anonymous-mapping-per-job
K: 256..4000
--
fresh := func() []byte { return Must(syscall.Mmap(-1, 0, ${K}<<10, syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_ANON|syscall.MAP_PRIVATE)) }
<<<:::area := fresh()>>>
step:
<<<area := fresh(); defer syscall.Munmap(area):::>>>
for i := 0; i < len(area); i += 8 { binary.LittleEndian.PutUint64(area[i:], uint64(i)) }

== file-mapped-per-query
also: small-syscalls
--
file := Scratch(Bytes(1 << 21))
view := func() []byte { return Must(syscall.Mmap(int(file.Fd()), 0, 1<<21, syscall.PROT_READ, syscall.MAP_SHARED)) }
<<<:::data := view()>>>
step:
<<<data := view(); defer syscall.Munmap(data):::>>>
for i := 0; i < len(data); i += 8192 { sum += Crunch(int(data[i]), 100) }

== pool-drops-its-pages
--
area := Must(syscall.Mmap(-1, 0, 1<<20, syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_ANON|syscall.MAP_PRIVATE))
chunk := Bytes(4096)
step:
for at := 0; at < len(area); at += 4096 { sum += Crunch(copy(area[at:], chunk), 200) }
<<<syscall.Madvise(area, syscall.MADV_DONTNEED):::>>>

== frame-buffer-kept
also: scalar-loop
--
frame := make([]uint32, 1<<17)
step:
for i := range frame { frame[i] = frame[i]>>1 + uint32(i*i) }

== worst-case-area-per-query
also: random-access, tlb-pressure, small-syscalls
--
fresh := func() []byte { return Must(syscall.Mmap(-1, 0, 32<<20, syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_ANON|syscall.MAP_PRIVATE)) }
touched := Ints(600, 32<<20)
<<<:::seen := fresh()>>>
step:
<<<seen := fresh(); defer syscall.Munmap(seen):::>>>
for _, t := range touched { seen[t] = byte(Crunch(t, 300)) }
