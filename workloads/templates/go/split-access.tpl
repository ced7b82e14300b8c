== counters-at-odd-offsets
--
pages := make([]byte, 8*4096)
step:
for r := 0; r < 2000; r++ { for p := 0; p < 7; p++ { c := pages[p*4096+<<<4092:::4032 - p*64>>>:]; binary.LittleEndian.PutUint64(c, binary.LittleEndian.Uint64(c)+1) } }
