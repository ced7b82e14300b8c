== colour-from-channels
--
void run() {
  auto v = ints<u8>(6003, 256); array<u8, 4> c;
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 6000; i++) { u32 p; <<<c = {}; c[0] = v[i]; c[2] = v[i + 2]; keep(c); memcpy(&p, c.data(), 4):::p = v[i] + (v[i + 2] << 16)>>>; s += p; ${WORK(s)}; }
    return s;
  });
}

== struct-built-then-pushed
also: call-overhead
--
struct Hit { int id; short u, v; long time; };
NOINLINE void record(Hit &to, const Hit &h) { <<<to = h:::to.id = h.id; to.u = h.u; to.v = h.v; to.time = h.time>>>; }
void run() {
  vector<Hit> out(256);
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 5000; i++) { Hit h{i, short(i), 2, i}; record(out[i & 255], h); ${WORK(s)}; }
    return s;
  });
}

== optional-returned-through-memory
also: call-overhead
--
NOINLINE void parse(int x, optional<int> &out) { out.emplace(x); }
void run() {
  repeat([&] {
    u64 s = 0;
    optional<int> o;
    for (int i = 0; i < 5000; i++) { parse(i, o); <<<optional<int> copy = o; keep(copy):::int copy = *o; keep(copy)>>>; ${WORK(s)}; }
    return s;
  });
}

== key-bytes-then-hash
--
void run() {
  array<char, 8> key{};
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 6000; i++) { u64 k; <<<key[i & 7] = i; keep(key); memcpy(&k, key.data(), 8):::k = u64(i) << (i & 7) * 8>>>; s += scramble(k); ${WORK(s)}; }
    return s;
  });
}

== short-string-edited-then-compared
also: call-overhead
--
void run() {
  string a = word(12), b = a, c = a;
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 4000; i++) { <<<a:::c>>>[i & 7] = 'a' + (i & 15); keep(a); s += memcmp(a.data(), b.data(), 8) == 0; ${WORK(s)}; }
    return s;
  });
}

== lanes-set-one-by-one
--
using Lanes = float __attribute__((vector_size(16)));
void run() {
  auto x = reals<float>(4100); vector<Lanes> out(64); Lanes t{};
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 4096; i++) { <<<((float *)&t)[i & 3] = x[i]; keep(t); out[i & 63] = t * t:::Lanes u; memcpy(&u, &x[i], 16); out[i & 63] = u * u>>>; }
    return s;
  });
}

== bit-writer-overlapping-words
also: dependency-chain
--
void run() {
  auto codes = ints<u8>(8000, 32); vector<u8> out(8100);
  repeat([&] {
    u64 s = 0;
    u64 w = 0;
    for (int i = 0; i < 8000; i++) { u8 *p = &out[i * 5 / 8]; <<<memcpy(&w, p, 8); w |= codes[i] << i * 5 % 8:::w = w << 5 | codes[i]>>>; memcpy(p, &w, 8); }
    return s;
  });
}

== fields-read-as-written
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  pair<int, int> p;
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 3000; i++) { p = {i, i + 1}; keep(p); s += job(${KIND}, p.first + p.second, 15); }
    return s;
  });
}
