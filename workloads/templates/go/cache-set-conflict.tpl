== rows-of-a-page-each
also: strided-access
--
grid := Filled(64, [512<<<::: + 8>>>]int{1})
step:
for x := 0; x < 512; x++ { for y := range grid { sum += grid[y][x] } }

== channels-written-in-step
also: strided-access, 4k-aliasing
--
tracks := Make(32, func(int) []int32 { return make([]int32, 2048<<<::: + 300>>>) })
<<<:::for c := range tracks { tracks[c] = tracks[c][c*8:] }>>>
step:
for t := 0; t < 2048; t++ { for _, track := range tracks { track[t]++ } }
