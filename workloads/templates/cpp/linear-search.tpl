== find-id-in-vector
T: int | long | short
N: 200..5000
--
using T = ${T};
void run() {
  const int n = ${N};
  auto ids = ints<T>(n, 30000), asked = ints<T>(300, 30000);
  unordered_set<T> index(ids.begin(), ids.end());
  repeat([&] {
    u64 s = 0;
    for (auto &q : asked) { s += <<<find(ids.begin(), ids.end(), q) != ids.end():::index.count(q)>>>; ${WORK(s)}; }
    return s;
  });
}

== find-if-by-name
also: branch-mispredict
N: 100..1500
--
struct User { string name; int age; };
void run() {
  auto w = words(${N}, 6, 12);
  vector<User> users;
  unordered_map<string, int> age;
  for (auto &x : w) { users.push_back({x, 30}); age[x] = 30; }
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 200; i++) { auto &q = w[i * 37 % w.size()]; s += <<<find_if(users.begin(), users.end(), [&](auto &u) { return u.name == q; })->age:::age.at(q)>>>; ${WORK(s)}; }
    return s;
  });
}

== dedupe-by-scanning
also: malloc-churn
N: 800..3500
--
void run() {
  auto v = ints(${N}, 5000);
  repeat([&] {
    u64 s = 0;
    vector<int> out;
    <<<:::vector<bool> seen(5000);>>> for (auto &x : v) if (<<<find(out.begin(), out.end(), x) == out.end():::!seen[x]>>>) { out.push_back(x); <<<:::seen[x] = true;>>> } s = out.size();
    return s;
  });
}

== std-find-on-set
also: pointer-chase
N: 100..1200
--
void run() {
  auto v = ints(${N}, 1 << 20); set<int> all(v.begin(), v.end());
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 100; i++) { s += *<<<find(all.begin(), all.end(), v[i]):::all.find(v[i])>>>; ${WORK(s)}; }
    return s;
  });
}

== std-lower-bound-on-set
also: pointer-chase
N: 200..1500
--
void run() {
  auto v = ints(${N}, 1 << 20); multiset<int> all(v.begin(), v.end());
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 100; i++) s += *<<<lower_bound(all.begin(), all.end(), v[i]):::all.lower_bound(v[i])>>>;
    return s;
  });
}

== iterate-map-for-key
also: pointer-chase
N: 80..600
--
void run() {
  auto w = words(${N}, 8, 8);
  map<string, int> m;
  for (auto &x : w) m[x] = x[0];
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 80; i++) {
@slow
    for (auto &[k, v] : m) if (k == w[i]) { s += v; break; }
@fast
    s += m.find(w[i])->second;
@end
     ${WORK(s)}; }
    return s;
  });
}

== reverse-lookup-by-value
also: pointer-chase
N: 200..2000
--
void run() {
  const int n = ${N};
  unordered_map<int, int> port, owner;
  for (int i = 0; i < n; i++) { port[i] = i * 7; owner[i * 7] = i; }
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 150; i++) s += <<<find_if(port.begin(), port.end(), [&](auto &p) { return p.second == i * 7; })->first:::owner[i * 7]>>>;
    return s;
  });
}

== xor-hash-of-pairs
also: pointer-chase, division
N: 40..90
--
struct Hash { size_t operator()(pair<int, int> p) const { return <<<p.first ^ p.second:::p.first * 1000003ul + p.second>>>; } };
void run() {
  const int n = ${N};
  unordered_set<pair<int, int>, Hash> cells;
  for (int x = 0; x < n; x++) for (int y = 0; y < n; y++) cells.insert({x, y});
  repeat([&] {
    u64 s = 0;
    for (int x = 0; x < n; x++) for (int y = 0; y < n; y++) s += cells.count({x, y});
    return s;
  });
}

== hash-of-first-letter
also: pointer-chase, division
N: 1000..4000
--
struct Hash { size_t operator()(const string &t) const { return <<<t[0]:::hash<string>()(t)>>>; } };
void run() {
  auto w = words(${N}, 9, 9);
  unordered_map<string, int, Hash> m;
  for (auto &x : w) m[x] = 1;
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 500; i++) { s += m[w[i]]; ${WORK(s)}; }
    return s;
  });
}

== keys-multiple-of-buckets
also: pointer-chase, division
N: 200..900
--
void run() {
  unordered_map<long, int> m;
  m.reserve(1000);
  const int n = ${N};
  long gap = m.bucket_count()<<<::: + 1>>>;
  for (int i = 0; i < n; i++) m[i * gap] = i;
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < n; i++) s += m.find(i * gap)->second;
    return s;
  });
}

== load-factor-too-high
also: pointer-chase, division
N: 40..200
--
void run() {
  unordered_set<u64> t;
  t.max_load_factor(<<<${N}:::1>>>);
  auto k = ints<u64>(5000, 1 << 30);
  for (auto &x : k) t.insert(x);
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 1000; i++) { s += t.count(k[i]); ${WORK(s)}; }
    return s;
  });
}

== nested-loop-join
N: 200..2000
--
struct Order { int customer, total; };
struct Customer { int id, region; char name[24]; };
void run() {
  const int n = ${N};
  vector<Customer> cs;
  unordered_map<int, int> region;
  for (int i : shuffled(n)) { cs.push_back({i, i % 5, {}}); region[i] = i % 5; } vector<Order> os;
  for (int c : ints(400, n)) os.push_back({c, 9});
  repeat([&] {
    u64 s = 0;
    for (auto &o : os) { <<<for (auto &c : cs) if (c.id == o.customer) s += c.region * o.total:::s += region[o.customer] * o.total>>>; ${WORK(s)}; }
    return s;
  });
}

== count-as-membership
also: scalar-loop
N: 300..6000
--
void run() {
  auto banned = ints(${N}, 1 << 16);
  vector<char> flag(1 << 16);
  for (auto &b : banned) flag[b] = 1;
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 300; i++) { s += <<<count(banned.begin(), banned.end(), i * 200) > 0:::flag[i * 200]>>>; ${WORK(s)}; }
    return s;
  });
}

== sorted-times-scanned
also: branch-mispredict
N: 300..6000
--
void run() {
  auto t = reals(${N}), q = reals(300); sort(t.begin(), t.end());
  repeat([&] {
    u64 s = 0;
    for (auto &x : q) { <<<size_t i = 0; while (i < t.size() && t[i] < x) i++:::size_t i = lower_bound(t.begin(), t.end(), x) - t.begin()>>>; s += i; ${WORK(s)}; }
    return s;
  });
}

== lru-list-scan
also: pointer-chase
N: 100..1000
--
void run() {
  const int n = ${N};
  list<int> lru;
  vector<list<int>::iterator> where;
  for (int i = 0; i < n; i++) where.push_back(lru.insert(lru.end(), i));
  auto q = ints(300, n);
  repeat([&] {
    u64 s = 0;
    for (auto &k : q) { lru.splice(lru.begin(), lru, <<<find(lru.begin(), lru.end(), k):::where[k]>>>); ${WORK(s)}; } s += lru.back();
    return s;
  });
}

== word-counts-in-pairs
also: branch-mispredict
N: 100..600
--
void run() {
  auto w = words(${N}, 4, 9); auto text = ints(800, w.size());
  repeat([&] {
    u64 s = 0;
    <<<vector<pair<string, int>>:::unordered_map<string, int>>>> counts;
    for (auto &i : text) {
@slow
    auto it = counts.begin();
    while (it != counts.end() && it->first != w[i]) ++it;
    if (it == counts.end()) counts.push_back({w[i], 1}); else it->second++;
@fast
    counts[w[i]]++;
@end
    } s = counts.size();
    return s;
  });
}

== entity-by-id-through-pointers
N: 200..3000
--
struct Entity { int id; float hp = 1; virtual ~Entity() = default; };
void run() {
  vector<shared_ptr<Entity>> all;
  vector<Entity *> slot(3000);
  for (int i : shuffled(${N})) { all.push_back(make_shared<Entity>()); all.back()->id = i; slot[i] = all.back().get(); }
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 200; i++) { Entity *hit = nullptr; <<<for (auto &e : all) if (e->id == i) { hit = e.get(); break; }:::hit = slot[i]>>>; s += hit->id; ${WORK(s)}; }
    return s;
  });
}

== any-of-visited-points
also: malloc-churn
N: 600..2500
--
struct Point { int x, y; };
void run() {
  repeat([&] {
    u64 s = 0;
    <<<vector<Point>:::unordered_set<int>>>> seen;
    for (int i = 0; i < ${N}; i++) { Point p{i * 7 % 61, i * 13 % 67};
@slow
    if (none_of(seen.begin(), seen.end(), [&](Point o) { return o.x == p.x && o.y == p.y; })) seen.push_back(p);
@fast
    seen.insert(p.x * 100 + p.y);
@end
    } s = seen.size();
    return s;
  });
}

== name-in-joined-string
also: branch-mispredict
N: 200..2000
--
void run() {
  auto w = words(${N}, 6, 10);
  string joined = ",";
  for (auto &x : w) joined += x + ",";
  set<string> names(w.begin(), w.end());
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 100; i++) { auto &q = w[i * 31 % w.size()]; s += <<<joined.find(q) != string::npos:::names.count(q)>>>; }
    return s;
  });
}

== two-sum-pairs
N: 400..2500
--
void run() {
  auto v = ints(${N}, 1 << 15);
  vector<bool> has(1 << 16);
  for (auto &x : v) has[x] = true;
  repeat([&] {
    u64 s = 0;
    for (auto &a : v) { <<<for (auto &b : v) if (a + b == 40000) { s++; break; }:::s += has[40000 - a]>>>; }
    return s;
  });
}

== strcmp-over-options
also: branch-mispredict
N: 60..500
--
void run() {
  auto w = words(${N}, 5, 14);
  vector<const char *> names;
  unordered_map<string_view, int> at;
  for (auto &x : w) { at[x] = names.size(); names.push_back(x.c_str()); }
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 200; i++) { const char *q = names[i * 17 % names.size()]; <<<int k = 0; while (strcmp(names[k], q)) k++:::int k = at[q]>>>; s += k; ${WORK(s)}; }
    return s;
  });
}

== weighted-choice-scan
also: branch-mispredict
N: 200..4000
--
void run() {
  auto cdf = reals<float>(${N});
  partial_sum(cdf.begin(), cdf.end(), cdf.begin());
  auto u = reals<float>(400);
  repeat([&] {
    u64 s = 0;
    for (auto &x : u) { float r = x * cdf.back(); s += <<<find_if(cdf.begin(), cdf.end(), [r](float c) { return c > r; }):::upper_bound(cdf.begin(), cdf.end(), r)>>> - cdf.begin(); ${WORK(s)}; }
    return s;
  });
}

== edge-list-for-neighbours
N: 100..600
--
void run() {
  const int n = ${N};
  vector<pair<int, int>> edges;
  vector<vector<int>> next(n);
  for (int e = 0; e < n * 4; e++) { int a = below(n), b = below(n); edges.push_back({a, b}); next[a].push_back(b); }
  repeat([&] {
    u64 s = 0;
    for (int u = 0; u < n; u++) { <<<for (auto [a, b] : edges) if (a == u) s += b:::for (auto &b : next[u]) s += b>>>; ${WORK(s)}; }
    return s;
  });
}

== first-free-slot
N: 500..3000
T: bool | int
--
void run() {
  const int n = ${N}; vector<${T}> used(n);
  repeat([&] {
    u64 s = 0;
    fill(used.begin(), used.end(), 0);
    for (int i = 0; i < n; i++) { size_t k = <<<find(used.begin(), used.end(), 0) - used.begin():::i>>>; used[k] = 1; s += k; ${WORK(s)}; }
    return s;
  });
}

== digests-in-deque
N: 16 | 20 | 32
N2: 200..1500
--
using Digest = array<u8, ${N}>;
void run() {
  deque<Digest> known(${N2});
  for (auto &d : known) for (auto &b : d) b = rnd();
  set<Digest> index(known.begin(), known.end());
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 100; i++) { auto &d = known[i * 13 % known.size()]; s += <<<find(known.begin(), known.end(), d) != known.end():::index.count(d)>>>; }
    return s;
  });
}

== search-of-five
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  array<int, 5> kinds{3, 9, 4, 1, 7};
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 1000; i++) s += job(${KIND}, find(kinds.begin(), kinds.end(), i & 7) - kinds.begin(), 100);
    return s;
  });
}

== one-scan-per-batch
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  auto v = ints(400, 999);
  repeat([&] {
    u64 s = 0;
    s += find(v.begin(), v.end(), 1000) - v.begin();
    for (auto &x : v) s += job(${KIND}, x, 60);
    return s;
  });
}

== good-hash-table
also: division
N: 100..900
--
void run() {
  const int n = ${N};
  unordered_map<int, int> m;
  for (int i = 0; i < n; i++) m[i] = i;
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < n; i++) { s += m.find(i)->second; ${WORK(s)}; }
    return s;
  });
}
