== counters-in-large-sessions
also: cache-set-conflict, random-access
N: 4200..9000
--
struct Session { long hits; <<<char buffer[${N} / 128 * 128 + 56];:::>>> };
void run() {
  vector<Session> v(5000); auto o = shuffled(5000);
  repeat([&] {
    u64 s = 0;
    for (auto &i : o) { s += v[i].hits++; ${WORK(s)}; }
    return s;
  });
}

== first-of-reserved-vectors
also: sparse-line-use, random-access
N: 3000..8000
--
void run() {
  vector<vector<int>> v(${N});
  for (auto &x : v) { <<<x.reserve(1100);:::>>> x.push_back(1); } auto o = shuffled(v.size());
  repeat([&] {
    u64 s = 0;
    for (auto &i : o) { s += v[i][0]; ${WORK(s)}; }
    return s;
  });
}

== table-on-small-pages
also: random-access
--
void run() {
  const int n = 6000, gap = 520;
  auto *t = (long *)aligned_alloc(2 << 20, 24 << 20);
  madvise(t, 24 << 20, <<<MADV_NOHUGEPAGE:::MADV_HUGEPAGE>>>);
  for (int i = 0; i < n; i++) t[i * gap] = i;
  auto o = shuffled(n);
  repeat([&] {
    u64 s = 0;
    for_each(o.begin(), o.end(), [&](int i) { s += t[i * gap]; });
    return s;
  });
}

== sparse-ids-index-a-vector
also: random-access
N: 3000..7000
--
void run() {
  const int n = ${N};
  vector<u32> balance(n * 1040);
  auto ids = shuffled(n);
  <<<for (auto &i : ids) i *= 1040;:::>>>
  repeat([&] {
    u64 s = 0;
    for (auto &i : ids) balance[i] += 3;
    return s;
  });
}

== fibre-stack-tops
also: random-access, cache-set-conflict
--
struct Fibre { unique_ptr<long[]> stack{new long[<<<1030:::6>>>]}; };
void run() {
  vector<Fibre> v(4500);
  for (auto &f : v) f.stack[0] = 1;
  shuffle(v.begin(), v.end(), minstd_rand());
  repeat([&] {
    u64 s = 0;
    for (auto &f : v) { s += f.stack[0]++; ${WORK(s)}; }
    return s;
  });
}

== matrix-diagonal
also: strided-access
N: 2300..3000
--
void run() {
  const int n = ${N}; vector<short> m(n * n, 1), diagonal(n, 1);
  repeat([&] {
    u64 s = 0;
    for (int r = 0; r < 4; r++) for (int i = 0; i < n; i++) s += <<<m[i * n + i]++:::diagonal[i]++>>>;
    return s;
  });
}

== linked-pages
also: pointer-chase
N: 3000..6000
--
struct Page { Page *next; char body[4152]; };
void run() {
  const int n = ${N};
  auto *p = (Page *)aligned_alloc(2 << 20, 24 << 20);
  madvise(p, 24 << 20, <<<MADV_NOHUGEPAGE:::MADV_HUGEPAGE>>>);
  for (int i = 0; i < n; i++) p[i].next = nullptr;
  auto o = shuffled(n);
  for (int i = 0; i < n - 1; i++) p[o[i]].next = p + o[i + 1];
  repeat([&] {
    u64 s = 0;
    for (Page *at = p + o[0]; at; at = at->next) s++;
    return s;
  });
}

== a-few-large-objects
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  vector<array<int, 1040>> v(24);
  repeat([&] {
    u64 s = 0;
    for (int r = 0; r < 50; r++) for (auto &a : v) s += job(${KIND}, a[0], 20);
    return s;
  });
}
