== sorted-list-summed
also: random-access
N: 30000..90000
--
void run() {
  auto v = ints(${N}, 1 << 30);
  <<<list:::vector>>><int> l(v.begin(), v.end());
  <<<l.sort():::sort(l.begin(), l.end())>>>;
  repeat([&] {
    u64 s = 0;
    for (auto &x : l) { s += x; ${WORK(s)}; }
    return s;
  });
}

== map-iterated-in-order
also: branch-mispredict
N: 20000..90000
--
void run() {
  auto k = ints(${N}, 1 << 30);
  map<int, long> m;
  for (auto &x : k) m[x] = x;
  vector<pair<int, long>> flat(m.begin(), m.end());
  repeat([&] {
    u64 s = 0;
    for (auto &[key, v] : <<<m:::flat>>>) { s += v; ${WORK(s)}; }
    return s;
  });
}

== unordered-map-iterated
N: 40000..200000
--
void run() {
  unordered_map<u32, u32> m;
  for (int i = 0; i < ${N}; i++) m[rnd()] = i;
  vector<pair<u32, u32>> flat(m.begin(), m.end());
  repeat([&] {
    u64 s = 0;
    for (auto &p : <<<m:::flat>>>) { s += p.second; ${WORK(s)}; }
    return s;
  });
}

== set-lookups-for-dense-ids
also: branch-mispredict
N: 30000..100000
--
void run() {
  const int n = ${N};
  auto k = ints(n, n * 4), q = ints(3000, n * 4);
  set<int> t(k.begin(), k.end());
  vector<bool> has(n * 4);
  for (auto &x : k) has[x] = true;
  repeat([&] {
    u64 s = 0;
    for (auto &x : q) { s += <<<t.count(x):::has[x]>>>; ${WORK(s)}; }
    return s;
  });
}

== string-map-lookups
also: branch-mispredict, call-overhead
N: 15000..50000
--
void run() {
  auto w = words(${N}, 8, 12);
  <<<map:::unordered_map>>><string, int> m;
  for (auto &x : w) m[x] = 1;
  vector<string> q;
  for (int i = 0; i < 2000; i++) q.push_back(w[below(w.size())]);
  repeat([&] {
    u64 s = 0;
    for (auto &x : q) s += m.find(x)->second;
    return s;
  });
}

== intrusive-nodes-shuffled
N: 16..112
N2: 20000..100000
--
struct Node { Node *next; long value; char pad[${N}]; };
void run() {
  const int n = ${N2};
  vector<Node> pool(n);
  auto o = shuffled(n);
  <<<:::sort(o.begin(), o.end());>>> for (int i = 0; i < n - 1; i++) pool[o[i]].next = &pool[o[i + 1]];
  repeat([&] {
    u64 s = 0;
    for (Node *p = &pool[o[0]]; p; p = p->next) { s += p->value; ${WORK(s)}; }
    return s;
  });
}

== union-find-without-compression
N: 5000..100000
--
void run() {
  const int n = ${N};
  auto o = shuffled(n);
  vector<int> up(n);
  for (int i = 0; i < n; i++) up[o[i]] = o[<<<i % 500 ? i - 1 : i:::i - i % 500>>>];
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 1000; i++) { int x = i; while (up[x] != x) x = up[x]; s += x; ${WORK(s)}; }
    return s;
  });
}

== unique-ptr-search-tree
also: branch-mispredict
N: 30000..90000
--
struct Node { int key; unique_ptr<Node> kid[2]; };
void run() {
  auto k = ints(${N}, 1 << 30);
  unique_ptr<Node> root;
  unordered_set<int> flat(k.begin(), k.end());
  for (auto &x : k) { auto *p = &root; while (*p) p = &(*p)->kid[x > (*p)->key]; p->reset(new Node{x, {}}); }
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 3000; i++) { int x = k[i * 9]; <<<Node *p = root.get(); while (p->key != x) p = p->kid[x > p->key].get(); s += !p->kid[0]:::s += flat.count(x)>>>; }
    return s;
  });
}

== trie-of-maps
also: branch-mispredict
N: 5000..15000
--
struct Trie { map<char, Trie> next; };
void run() {
  auto w = words(${N}, 8, 8);
  Trie root;
  for (auto &x : w) { Trie *t = &root; for (auto &c : x) t = &t->next[c]; } unordered_set<string> flat(w.begin(), w.end());
  auto q = ints(3000, w.size());
  repeat([&] {
    u64 s = 0;
    for (auto &i : q) { <<<Trie *t = &root; for (auto &c : w[i]) t = &t->next.find(c)->second; s += t->next.empty():::s += flat.count(w[i])>>>; }
    return s;
  });
}

== parents-walked-for-depth
N: 40000..150000
--
struct Widget { Widget *parent = nullptr; int offset = 1; string name; };
void run() {
  const int n = ${N};
  vector<Widget> all(n);
  auto o = shuffled(n);
  <<<:::iota(o.begin(), o.end(), 0);>>> for (int i = 0; i < n; i++) if (i % 40) all[o[i]].parent = &all[o[i - 1]];
  repeat([&] {
    u64 s = 0;
    for (int i = 39; i < n; i += 40) for (Widget *w = &all[o[i]]; w; w = w->parent) s += w->offset;
    return s;
  });
}

== permutation-cycle-followed
N: 200000..2000000
--
void run() {
  const int n = ${N};
  auto o = shuffled(n);
  vector<u32> next(n);
  for (int i = 0; i < n; i++) next[o[i]] = o[(i + 1) % n];
  array<u32, 8> at;
  for (int k = 0; k < 8; k++) at[k] = o[n / 8 * k];
  repeat([&] {
    u64 s = 0;
    <<<for (auto &p : at) for (int i = 0; i < 4000; i++):::for (int i = 0; i < 4000; i++) for (auto &p : at)>>> { p = next[p]; s += p; }
    return s;
  });
}

== small-forward-list-in-cache
N: 800..8000
--
void run() {
  auto v = ints(${N}, 9999);
  <<<forward_list:::vector>>><int> l(v.begin(), v.end());
  <<<l.sort();:::>>>
  repeat([&] {
    u64 s = 0;
    s = accumulate(l.begin(), l.end(), 0L);
    return s;
  });
}

== adjacency-lists-of-nodes
also: random-access, branch-mispredict
N: 3000..15000
--
void run() {
  const int n = ${N};
  vector< <<<list:::vector>>><int>> g(n);
  for (int e = 0; e < n * 12; e++) g[below(n)].push_back(e & 1023);
  repeat([&] {
    u64 s = 0;
    for (auto &edges : g) for (auto &v : edges) s += v;
    return s;
  });
}

== list-with-heavy-nodes
N: 100..400
N2: 80..400
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  list<int> l(${N}, 3);
  repeat([&] {
    u64 s = 0;
    for (auto &x : l) s += job(${KIND}, x, ${N2});
    return s;
  });
}

== tiny-map-with-work
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  map<int, int> m{{0, 1}, {1, 5}, {2, 3}, {3, 9}};
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 600; i++) s += job(${KIND}, m[i & 3], 150);
    return s;
  });
}
