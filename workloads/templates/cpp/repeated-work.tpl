== regex-built-per-line
also: malloc-churn, branch-mispredict, indirect-branch
flavour: gcc-O2
--
void run() {
  auto w = words(20, 6, 12); const regex once("[a-f]+[0-9]*x");
  repeat([&] {
    u64 s = 0;
    for (auto &x : w) s += regex_match(x, <<<regex("[a-f]+[0-9]*x"):::once>>>);
    return s;
  });
}

== regex-in-validator
also: malloc-churn, branch-mispredict, indirect-branch
flavour: gcc-O2
--
bool is_date(const string &t) { <<<:::static>>> const regex date(R"((\d{4})-(\d\d)-(\d\d))"); return regex_search(t, date); }
void run() {
  vector<string> lines(10, "on 2021-04-17 at noon");
  repeat([&] {
    u64 s = 0;
    for (auto &l : lines) s += is_date(l);
    return s;
  });
}

== regex-replace-rebuilt
also: malloc-churn, branch-mispredict, indirect-branch
flavour: gcc-O2
--
void run() {
  auto w = words(20, 10, 20); regex vowels("a|e|i|o|u");
  repeat([&] {
    u64 s = 0;
    for (auto &x : w) { <<<regex vowels("a|e|i|o|u");:::>>> s += regex_replace(x, vowels, "_").size(); }
    return s;
  });
}

== sort-after-each-push
also: branch-mispredict
N: 150..600
--
void run() {
  auto v = ints(${N}, 99999);
  repeat([&] {
    u64 s = 0;
    vector<int> top;
    for (auto &x : v) { top.push_back(x); <<<sort(top.begin(), top.end());:::>>> } <<<:::sort(top.begin(), top.end());>>> s = top[0];
    return s;
  });
}

== mean-inside-loop
also: dependency-chain, scalar-loop
N: 300..1500
--
double mean(const vector<double> &v) { return accumulate(v.begin(), v.end(), 0.0) / v.size(); }
void run() {
  auto v = reals(${N}), out = v;
  repeat([&] {
    u64 s = 0;
    <<<:::double m = mean(v);>>> for (size_t i = 0; i < v.size(); i++) { out[i] = v[i] - <<<mean(v):::m>>>; ${WORK(s)}; } keep(out);
    return s;
  });
}

== max-element-per-item
also: dependency-chain, scalar-loop
N: 300..1500
--
void run() {
  auto v = ints(${N}, 9999), out = v;
  repeat([&] {
    u64 s = 0;
    <<<:::int top = *max_element(v.begin(), v.end());>>> for (size_t i = 0; i < v.size(); i++) { out[i] = <<<*max_element(v.begin(), v.end()):::top>>> - v[i]; ${WORK(s)}; } keep(out);
    return s;
  });
}

== range-sums-recomputed
also: scalar-loop
N: 1000..8000
--
void run() {
  const int n = ${N};
  auto v = ints(n, 99), from = ints(300, n / 4);
  vector<int> prefix(n);
  partial_sum(v.begin(), v.end(), prefix.begin());
  repeat([&] {
    u64 s = 0;
    for (auto &a : from) { s += <<<accumulate(&v[a + 1], &v[n - 1 - a], 0):::prefix[n - 2 - a] - prefix[a]>>>; ${WORK(s)}; }
    return s;
  });
}

== strlen-of-c-str
N: 2000..15000
--
void run() {
  string text = paragraphs(${N});
  repeat([&] {
    u64 s = 0;
    for (size_t i = 0; i < <<<strlen(text.c_str()):::text.size()>>>; i++) { text[i] ^= text[i] > 64; ${WORK(s)}; }
    return s;
  });
}

== naive-fibonacci
also: call-overhead
N: 18..26
--
NOINLINE long ways(int n, vector<long> &memo) { if (n < 2) return 1; <<<:::if (memo[n]) return memo[n];>>> return memo[n] = ways(n - 1, memo) + ways(n - 2, memo); }
void run() {
  repeat([&] {
    u64 s = 0;
    vector<long> memo(40); s = ways(${N}, memo);
    return s;
  });
}

== grid-paths-without-memo
also: call-overhead, branch-mispredict
N: 7..10
--
struct Solver { vector<int> cost = ints(256, 9), best; int go(int x, int y) { if (!x || !y) return cost[x + y]; int &b = best[x * 16 + y]; <<<:::if (b) return b;>>> return b = 1 + cost[x * 16 + y] + min(go(x - 1, y), go(x, y - 1)); } };
void run() {
  Solver solver;
  repeat([&] {
    u64 s = 0;
    solver.best.assign(256, 0); s = solver.go(${N}, 9);
    return s;
  });
}

== list-indexed-with-next
also: pointer-chase
N: 300..1500
--
void run() {
  auto v = ints(${N}, 99); list<int> l(v.begin(), v.end());
  repeat([&] {
    u64 s = 0;
    <<<for (size_t i = 0; i < l.size(); i++) { s += *next(l.begin(), i):::for (auto &x : l) { s += x>>>; ${WORK(s)}; }
    return s;
  });
}

== distance-for-size
also: pointer-chase
N: 400..1500
--
void run() {
  repeat([&] {
    u64 s = 0;
    forward_list<int> l;
    int n = 0;
    for (int i = 0; i < ${N}; i++) { l.push_front(i); s += <<<distance(l.begin(), l.end()):::++n>>>; }
    return s;
  });
}

== engine-seeded-per-draw
also: dependency-chain
--
void run() {
  mt19937 shared(1);
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 200; i++) { <<<mt19937 engine(i):::auto &engine = shared>>>; s += engine() & 255; ${WORK(s)}; }
    return s;
  });
}

== distribution-rebuilt
also: malloc-churn, division, dependency-chain
N: 50..800
--
void run() {
  auto w = reals(${N});
  minstd_rand g;
  discrete_distribution<int> pick(w.begin(), w.end());
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 200; i++) { <<<discrete_distribution<int> pick(w.begin(), w.end());:::>>> s += pick(g); }
    return s;
  });
}

== sieve-per-query
also: scalar-loop
N: 1000..20000
--
vector<char> sieve(int n) { vector<char> p(n, 1); for (int i = 2; i * i < n; i++) if (p[i]) for (int j = i * i; j < n; j += i) p[j] = 0; return p; }
void run() {
  const int n = ${N};
  repeat([&] {
    u64 s = 0;
    <<<:::auto prime = sieve(n);>>> for (int q = 0; q < 50; q++) s += <<<sieve(n):::prime>>>[q * 19];
    return s;
  });
}

== table-rebuilt-in-function
also: malloc-churn, branch-mispredict
--
int code_of(char c) { <<<:::static>>> const map<char, int> codes{{'a', 1}, {'e', 2}, {'i', 3}, {'o', 4}, {'u', 5}, {'t', 6}, {'n', 7}, {'s', 8}, {'r', 9}, {'h', 10}}; auto it = codes.find(c); return it == codes.end() ? 0 : it->second; }
void run() {
  string text = paragraphs(800);
  repeat([&] {
    u64 s = 0;
    for (auto &c : text) s += code_of(c);
    return s;
  });
}

== key-computed-in-comparator
also: branch-mispredict, scalar-loop
N: 60..200
--
int weight(const string &t) { int w = 0; for (char c : t) w += c * c % 7; return w; }
void run() {
  auto w = words(200, 40, ${N});
  repeat([&] {
    u64 s = 0;
    vector<int> order(200), key(200);
    iota(order.begin(), order.end(), 0);
    <<<:::for (int i = 0; i < 200; i++) key[i] = weight(w[i]);>>> sort(order.begin(), order.end(), [&](int a, int b) { return <<<weight(w[a]) < weight(w[b]):::key[a] < key[b]>>>; });
    s = order[0];
    return s;
  });
}

== line-number-from-start
also: scalar-loop
N: 5000..40000
--
void run() {
  string text = paragraphs(${N});
  repeat([&] {
    u64 s = 0;
    size_t last = 0, line = 0;
    for (size_t at = 0; at < text.size(); at += 150) { <<<line = count(&text[0], &text[at], '\n'):::line += count(&text[last], &text[at], '\n'); last = at>>>; s += line; }
    return s;
  });
}

== median-per-query
also: branch-mispredict, redundant-copy
N: 200..1500
--
void run() {
  auto v = ints(${N}, 9999);
  repeat([&] {
    u64 s = 0;
    int median = -1;
    for (int q = 0; q < 30; q++) { <<<:::if (median < 0)>>> { auto c = v; nth_element(c.begin(), c.begin() + c.size() / 2, c.end()); median = c[c.size() / 2]; } s += v[q] > median; }
    return s;
  });
}

== subtree-size-recounted
also: call-overhead, pointer-chase
N: 4..7
--
struct Node { vector<Node> kids; int cached = 1; int size() const { int n = 1; for (auto &k : kids) n += k.size(); return n; } };
Node grow(int d) { Node n; if (d) for (int i = 0; i < 3; i++) n.kids.push_back(grow(d - 1)); n.cached = n.size(); return n; }
void run() {
  Node root = grow(${N});
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 50; i++) { keep(root); s += root.<<<size():::cached>>>; ${WORK(s)}; }
    return s;
  });
}

== lowercase-haystack-per-word
also: call-overhead, redundant-copy
N: 1000..9000
--
string lower(string t) { transform(t.begin(), t.end(), t.begin(), ::tolower); return t; }
void run() {
  string page = paragraphs(${N});
  repeat([&] {
    u64 s = 0;
    <<<:::string low = lower(page);>>> for (int i = 0; i < 26; i++) s += <<<lower(page):::low>>>.find('a' + i);
    return s;
  });
}

== sscanf-along-string
also: text-conversion
N: 5000..14000
--
void run() {
  string text = number_text(${N});
  repeat([&] {
    u64 s = 0;
    const char *p = text.c_str();
    for (int i = 0; i < 1000; i++) { int x, used; <<<sscanf(p, "%d%n", &x, &used); p += used:::char *end; x = strtol(p, &end, 10); p = end>>>; s += x; }
    return s;
  });
}

== window-sum-from-scratch
also: dependency-chain, scalar-loop
N: 40..400
--
void run() {
  const int w = ${N}; auto v = reals(1500 + w), out = v;
  repeat([&] {
    u64 s = 0;
    double sum = accumulate(&v[0], &v[w], 0.0);
    for (int i = 0; i < 1499; i++) { <<<sum = 0; for (int k = 0; k < w; k++) sum += v[i + k]:::sum += v[i + w] - v[i]>>>; out[i] = sum; } keep(out);
    return s;
  });
}

== norms-in-similarity
also: dependency-chain, scalar-loop
N: 32..200
--
void run() {
  const int d = ${N};
  vector<vector<float>> docs;
  for (int i = 0; i < 40; i++) docs.push_back(reals<float>(d));
  auto dot = [](auto &a, auto &b) { return inner_product(a.begin(), a.end(), b.begin(), 0.f); };
  vector<float> norm(40);
  repeat([&] {
    u64 s = 0;
    <<<:::for (int i = 0; i < 40; i++) norm[i] = dot(docs[i], docs[i]);>>> for (int i = 0; i < 40; i++) for (int j = 0; j < i; j++) s += dot(docs[i], docs[j]) > .5f * <<<dot(docs[i], docs[i]) * dot(docs[j], docs[j]):::norm[i] * norm[j]>>>;
    return s;
  });
}

== hash-of-same-document
also: dependency-chain
N: 1000..20000
--
void run() {
  string doc = paragraphs(${N}); size_t digest = hash<string>()(doc);
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 100; i++) { keep(doc); s += <<<hash<string>()(doc):::digest>>> ^ i; ${WORK(s)}; }
    return s;
  });
}

== heap-remade-per-pop
also: branch-mispredict
N: 200..1200
--
void run() {
  auto v = ints(${N}, 99999);
  repeat([&] {
    u64 s = 0;
    auto h = v;
    make_heap(h.begin(), h.end());
    for (int i = 0; i < 150; i++) { s += h[0]; <<<h[0] = h.back(); h.pop_back(); make_heap(h.begin(), h.end()):::pop_heap(h.begin(), h.end()); h.pop_back()>>>; }
    return s;
  });
}

== total-of-cart-per-add
also: scalar-loop
N: 500..2500
--
struct Cart { vector<pair<int, int>> lines; long running = 0; long total() const { long t = 0; for (auto [n, price] : lines) t += n * price; return t; } };
void run() {
  repeat([&] {
    u64 s = 0;
    Cart c;
    for (int i = 0; i < ${N}; i++) { c.lines.push_back({i & 3, i}); c.running += (i & 3) * i; s += c.<<<total():::running>>> > 9999; ${WORK(s)}; }
    return s;
  });
}

== is-sorted-check-per-lookup
also: branch-mispredict, scalar-loop
N: 300..5000
--
void run() {
  auto v = ints(${N}, 99999); sort(v.begin(), v.end());
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 200; i++) { keep(v); <<<if (!is_sorted(v.begin(), v.end())) abort();:::>>> s += binary_search(v.begin(), v.end(), i * 400); ${WORK(s)}; }
    return s;
  });
}

== reachability-per-query
also: branch-mispredict
N: 100..900
--
void run() {
  const int n = ${N};
  vector<vector<int>> g(n);
  for (auto &e : g) e = ints(3, n);
  vector<int> dist, q;
  repeat([&] {
    u64 s = 0;
    for (int k = 0; k < 30; k++) { <<<:::if (!k)>>> { dist.assign(n, -1); q.assign(1, 0); dist[0] = 0; for (size_t h = 0; h < q.size(); h++) for (auto &v : g[q[h]]) if (dist[v] < 0) { dist[v] = dist[q[h]] + 1; q.push_back(v); } } s += dist[k]; }
    return s;
  });
}

== settings-parsed-per-item
also: text-conversion, stream-overhead, malloc-churn
N: 5..40
--
int setting(const string &text, const string &name) { istringstream in(text); string k; int v; while (in >> k >> v) if (k == name) return v; return 0; }
void run() {
  string text;
  for (int i = 0; i < ${N}; i++) text += word(6) + " 12\n";
  text += "limit 7\n";
  repeat([&] {
    u64 s = 0;
    <<<:::int limit = setting(text, "limit");>>> for (int i = 0; i < 100; i++) { s += i % 9 < <<<setting(text, "limit"):::limit>>>; ${WORK(s)}; }
    return s;
  });
}

== crc-table-per-message
also: dependency-chain, scalar-loop
N: 30..150
--
array<u32, 256> make_table(u32 poly) { array<u32, 256> t; for (int i = 0; i < 256; i++) { u32 c = i; for (int k = 0; k < 8; k++) c = c >> 1 ^ (poly & -(c & 1)); t[i] = c; } return t; }
void run() {
  auto w = words(100, 20, ${N});
  u32 poly = 0xedb88320;
  auto table = make_table(poly);
  repeat([&] {
    u64 s = 0;
    for (auto &m : w) { <<<table = make_table(poly);:::>>> u32 c = 0; for (u8 b : m) c = table[(c ^ b) & 255] ^ c >> 8; s += c; }
    return s;
  });
}

== size-in-condition
N: 500..3000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  string text = paragraphs(${N});
  repeat([&] {
    u64 s = 0;
    for (size_t i = 0; i < text.size(); i++) s += job(${KIND}, text[i], 30);
    return s;
  });
}

== small-table-reread
N: 1000..5000
--
void run() {
  auto taps = ints(8, 9), x = ints(${N}, 99), y = x;
  repeat([&] {
    u64 s = 0;
    for (size_t i = 0; i < x.size() - 8; i++) { int a = 0; for (int k = 0; k < 8; k++) a += taps[k] * x[i + k]; y[i] = a; } keep(y);
    return s;
  });
}

== regex-compiled-once
also: branch-mispredict, indirect-branch, malloc-churn, call-overhead
flavour: gcc-O2
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  auto w = words(100, 6, 12); const regex pattern("[a-m]+z");
  repeat([&] {
    u64 s = 0;
    for (auto &x : w) s += regex_match(x, pattern) + job(${KIND}, x[0], 5000);
    return s;
  });
}

== minimum-found-anew
also: linear-search, branch-mispredict
N: 300..1500
--
void run() {
  const int n = ${N}; auto d = ints(n, 99999);
  repeat([&] {
    u64 s = 0;
    auto c = d;
    <<<for (int i = 0; i < n; i++) { auto m = min_element(c.begin(), c.end()); s += *m; *m = INT_MAX; }:::sort(c.begin(), c.end()); for (auto &x : c) s += x;>>>
    return s;
  });
}

== set-built-per-membership-test
also: malloc-churn, branch-mispredict
N: 20..200
--
void run() {
  auto allowed = ints(${N}, 999);
  repeat([&] {
    u64 s = 0;
    <<<:::const set<int> t(allowed.begin(), allowed.end());>>> for (int i = 0; i < 60; i++) { <<<const set<int> t(allowed.begin(), allowed.end());:::>>> s += t.count(i); }
    return s;
  });
}

== transform-chain-from-root
also: dependency-chain
N: 100..600
--
struct Affine { float a = 1, b = .5f; Affine then(Affine o) const { return {a * o.a, b * o.a + o.b}; } };
void run() {
  vector<Affine> local(${N}), world = local;
  repeat([&] {
    u64 s = 0;
    Affine t;
    for (size_t i = 0; i < local.size(); i++) { <<<t = {}; for (int k = 0; k < i; k++) t = t.then(local[k]);:::>>> world[i] = t = t.then(local[i]); }
    return s;
  });
}
