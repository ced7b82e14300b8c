== rules-instantiated-by-the-hundred
also: indirect-branch, call-overhead
--
template <int K> NOINLINE u64 rule(u64 x) {
#pragma GCC unroll 12
for (int i = 0; i < 12; i++) x += (x >> (K + i) % 29 ^ (K * 7919ul + i) * 0x9e3779b97f4a7c15) & K * 131 + i; return x; }
template <size_t... K> auto all_rules(index_sequence<K...>) { return array<u64 (*)(u64), sizeof...(K)>{rule<K>...}; }
void run() {
  auto rules = all_rules(make_index_sequence<500>());
  repeat([&] {
    u64 s = 0;
    <<<for (int i = 0; i < 32; i++) for (auto &r : rules):::for (auto &r : rules) for (int i = 0; i < 32; i++)>>> s += r(i);
    return s;
  });
}
