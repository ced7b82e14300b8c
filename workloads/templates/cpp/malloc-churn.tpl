== scratch-vector-per-row
N: 4..40
--
void run() {
  const int w = ${N}; auto v = ints(w * 1000, 999); vector<int> row;
  repeat([&] {
    u64 s = 0;
    for (int r = 0; r < 1000; r++) { <<<vector<int> row:::row.clear()>>>; for (int c = 0; c < w; c++) row.push_back(v[r * w + c] ^ r); s += row[r % w]; ${WORK(s)}; }
    return s;
  });
}

== substr-to-compare
also: redundant-copy
N: 17..28
--
void run() {
  auto names = words(2000, 30, 60); string prefix = word(${N});
  repeat([&] {
    u64 s = 0;
    for (auto &n : names) { s += <<<n.substr(0, prefix.size()) == prefix:::n.compare(0, prefix.size(), prefix) == 0>>>; ${WORK(s)}; }
    return s;
  });
}

== make-unique-per-event
--
struct Event { long id, time; double weight; };
NOINLINE long handle(const Event &e) { return e.id * 3 + e.time; }
void run() {
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 5000; i++) { <<<auto e = make_unique<Event>(Event{i, i + 7, 1}); s += handle(*e):::s += handle(Event{i, i + 7, 1})>>>; ${WORK(s)}; }
    return s;
  });
}

== neighbours-returned-in-vector
N: 30..120
--
using Cell = pair<int, int>;
NOINLINE <<<vector<Cell>:::array<Cell, 4>>>> around(int x, int y) { return {Cell{x - 1, y}, Cell{x + 1, y}, Cell{x, y - 1}, Cell{x, y + 1}}; }
void run() {
  const int n = ${N}; auto g = ints((n + 2) * (n + 2), 9);
  repeat([&] {
    u64 s = 0;
    for (int y = 0; y < n; y++) for (int x = 0; x < n; x++) { for (auto [a, b] : around(x + 1, y + 1)) s += g[b * (n + 2) + a]; ${WORK(s)}; }
    return s;
  });
}

== list-as-queue
N: 8..500
--
void run() {
  <<<list:::deque>>><int> q(${N}, 1);
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 8000; i++) { q.push_back(i); s += q.front(); q.pop_front(); ${WORK(s)}; }
    return s;
  });
}

== vector3-on-heap
N: 200..3000
--
struct Vec { <<<vector<double> c = vector<double>(3):::array<double, 3> c{}>>>; };
Vec operator+(const Vec &a, const Vec &b) { Vec r; for (int k = 0; k < 3; k++) r.c[k] = a.c[k] + b.c[k]; return r; }
Vec operator*(const Vec &a, double f) { Vec r; for (int k = 0; k < 3; k++) r.c[k] = a.c[k] * f; return r; }
void run() {
  vector<Vec> at(${N}), speed(at.size());
  repeat([&] {
    u64 s = 0;
    for (size_t i = 0; i < at.size(); i++) at[i] = at[i] + speed[i] * 0.01;
    keep(at);
    return s;
  });
}

== split-into-strings
also: redundant-copy, branch-mispredict
N: 18..40
--
vector< <<<string:::string_view>>> > &split(const string &line, vector< <<<string:::string_view>>> > &out) { for (size_t a = 0, b; (b = line.find(',', a)) != string::npos; a = b + 1) out.emplace_back(line.data() + a, b - a); return out; }
void run() {
  vector<string> lines(300);
  for (auto &l : lines) for (int k = 0; k < 6; k++) l += word(${N}) + ",";
  vector< <<<string:::string_view>>> > fields;
  repeat([&] {
    u64 s = 0;
    for (auto &l : lines) { <<<fields = decltype(fields)():::fields.clear()>>>; s += split(l, fields)[2].size(); ${WORK(s)}; }
    return s;
  });
}

== set-for-few-duplicates
also: branch-mispredict
T: set | unordered_set
--
void run() {
  auto v = ints(9 * 400, 30);
  repeat([&] {
    u64 s = 0;
    for (int r = 0; r < 400; r++) { <<<${T}<int> seen:::bitset<32> seen>>>; for (int c = 0; c < 9; c++) <<<seen.insert:::seen.set>>>(v[r * 9 + c]); s += seen.<<<size:::count>>>(); ${WORK(s)}; }
    return s;
  });
}

== function-with-large-capture
also: call-overhead
N: 4..10
--
NOINLINE long apply(const function<long(long)> &f, long x) { return f(x); }
void run() {
  array<long, ${N}> k{3, 5, 7};
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 4000; i++) { s += apply([<<<k:::&k>>>](long x) { return k[0] * x + k[2]; }, i); ${WORK(s)}; }
    return s;
  });
}

== literal-to-string-parameter
--
NOINLINE bool is_flag(<<<const string &:::string_view >>>name, int i) { return name[i & 15] == 'e'; }
void run() {
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 5000; i++) { s += is_flag("renderer.shadows.enable_cascades", i); ${WORK(s)}; }
    return s;
  });
}

== shared-message-per-tick
also: atomic-churn
N: 2..12
--
struct Message { int kind; long body[${N}]; };
void run() {
  shared_ptr<Message> last = make_shared<Message>();
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 4000; i++) { <<<last = shared_ptr<Message>(new Message()):::*last = Message()>>>; last->kind = i; keep(last); s += last->kind; ${WORK(s)}; }
    return s;
  });
}

== edit-distance-table
also: branch-mispredict, dependency-chain
N: 4..8
--
void run() {
  auto w = words(200, 3, ${N});
  vector<vector<int>> d(10, vector<int>(10));
  repeat([&] {
    u64 s = 0;
    for (int k = 0; k < 199; k++) { auto &a = w[k], &b = w[k + 1];
@slow
    vector<vector<int>> d(a.size() + 1, vector<int>(b.size() + 1));
@end
    for (size_t i = 0; i < a.size(); i++) for (size_t j = 0; j < b.size(); j++) d[i + 1][j + 1] = max({d[i][j] + (a[i] == b[j]), d[i][j + 1], d[i + 1][j]});
    s += d[a.size()][b.size()]; }
    return s;
  });
}

== merge-sort-temporaries
also: branch-mispredict, redundant-copy
N: 300..3000
--
void msort(int *v, int n, int *spare) { if (n < 2) return; int h = n / 2; msort(v, h, spare); msort(v + h, n - h, spare);
@slow
vector<int> l(v, v + h), r(v + h, v + n); merge(l.begin(), l.end(), r.begin(), r.end(), v);
@fast
merge(v, v + h, v + h, v + n, spare); copy_n(spare, n, v);
@end
}
void run() {
  auto v = ints(${N}, 1 << 20), spare = v;
  repeat([&] {
    u64 s = 0;
    auto c = v; msort(c.data(), c.size(), spare.data()); s = c[7];
    return s;
  });
}

== tree-built-and-dropped
also: call-overhead
N: 8..12
--
struct Node { Node *l, *r; };
Node *build(int d, Node *&pool) { Node *n = <<<new Node:::pool++>>>; n->l = d ? build(d - 1, pool) : nullptr; n->r = d ? build(d - 1, pool) : nullptr; return n; }
int consume(Node *n) { int c = n->l ? 1 + consume(n->l) + consume(n->r) : 1; <<<delete n;:::>>> return c; }
void run() {
  vector<Node> arena(1 << 14);
  repeat([&] {
    u64 s = 0;
    Node *pool = arena.data(); s = consume(build(${N}, pool));
    return s;
  });
}

== path-joined-with-plus
also: redundant-copy
N: 12..30
--
void run() {
  auto dirs = words(500, 10, 20); string root = word(${N}), path;
  repeat([&] {
    u64 s = 0;
    for (auto &d : dirs) { <<<string path = root + "/" + d + "/" + d + ".json":::path.assign(root).append("/").append(d).append("/").append(d).append(".json")>>>; keep(path); s += path.size(); ${WORK(s)}; }
    return s;
  });
}

== map-cleared-each-frame
also: branch-mispredict
N: 50..600
--
void run() {
  const int n = ${N};
  auto ids = shuffled(n);
  <<<unordered_map<int, int> depth:::vector<int> depth(n)>>>;
  repeat([&] {
    u64 s = 0;
    for (int f = 0; f < 10; f++) { <<<depth.clear():::fill(depth.begin(), depth.end(), 0)>>>; for (auto &i : ids) { depth[i] += f; ${WORK(s)}; } s += depth[3]; }
    return s;
  });
}

== any-holding-struct
also: call-overhead, indirect-branch
--
struct Pose { double x, y, z; };
void run() {
  <<<any:::variant<int, Pose>>>> slot;
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 4000; i++) { slot = Pose{1.0 * i, 2, 3}; keep(slot); s += long(<<<any_cast<Pose &>:::get<Pose>>>>(slot).x); ${WORK(s)}; }
    return s;
  });
}

== valarray-temporaries
also: scalar-loop
N: 3..12
--
void run() {
  valarray<double> a(1.5, ${N}), b = a, c = a, t = a;
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 3000; i++) { <<<valarray<double> t:::t>>> = a * b + c; keep(t); <<<valarray<double> u = t.cshift(1); s += long(u[0]):::s += long(t[1])>>>; ${WORK(s)}; }
    return s;
  });
}

== new-array-per-packet
N: 100..3000
--
void run() {
  auto sizes = ints(2000, ${N}); vector<char> spare(4000);
  repeat([&] {
    u64 s = 0;
    for (auto &n : sizes) { char *p = <<<new char[n + 16]:::spare.data()>>>; memset(p, n, 16); keep(p); s += p[3]; <<<delete[] p;:::>>> ${WORK(s)}; }
    return s;
  });
}

== stack-per-query
also: branch-mispredict
--
void run() {
  const int n = 255; auto key = ints(n, 100); stack<int> todo;
  repeat([&] {
    u64 s = 0;
    for (int q = 0; q < 600; q++) { <<<stack<int> todo;:::>>> todo.push(q % 60 + 60); while (!todo.empty()) { int i = todo.top(); todo.pop(); s += key[i]; if (2 * i + 2 < n) { todo.push(2 * i + 1); todo.push(2 * i + 2); } } ${WORK(s)}; }
    return s;
  });
}

== cloned-strategy
also: indirect-branch, call-overhead
--
struct Rule { virtual ~Rule() = default; virtual unique_ptr<Rule> clone() const = 0; virtual int score(int) const = 0; };
struct Linear : Rule { int k = 3; unique_ptr<Rule> clone() const override { return make_unique<Linear>(*this); } int score(int x) const override { return k * x; } };
void run() {
  unique_ptr<Rule> rule = make_unique<Linear>();
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 4000; i++) { s += rule<<<->clone():::>>>->score(i); ${WORK(s)}; }
    return s;
  });
}

== erase-and-reinsert-node
also: branch-mispredict, pointer-chase
N: 4..40
--
void run() {
  map<int, long> timers; for (int i = 0; i < ${N}; i++) timers[i] = i;
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 3000; i++) { int next = timers.rbegin()->first + 1;
@slow
    long v = timers.begin()->second;
    timers.erase(timers.begin());
    timers.emplace_hint(timers.end(), next, v);
@fast
    auto node = timers.extract(timers.begin());
    node.key() = next;
    timers.insert(timers.end(), move(node));
@end
    s += next; }
    return s;
  });
}

== lookup-builds-string-key
also: branch-mispredict
N: 4..30
--
void run() {
  auto w = words(${N}, 20, 30);
  map<string, int<<<:::, less<> >>> > m;
  for (auto &x : w) m[x] = 1;
  repeat([&] {
    u64 s = 0;
    for (int r = 0; r < 100; r++) for (auto &x : w) { s += m.find(<<<x.c_str():::string_view(x)>>>)->second; ${WORK(s)}; }
    return s;
  });
}

== pimpl-value-type
also: call-overhead
--
struct Money { struct Impl { long cents; }; <<<unique_ptr<Impl>:::optional<Impl>>>> p; explicit Money(long c) : p(<<<new :::>>>Impl{c}) {} };
NOINLINE Money add(const Money &a, const Money &b) { return Money(a.p->cents + b.p->cents); }
void run() {
  repeat([&] {
    u64 s = 0;
    Money total(0);
    for (int i = 0; i < 3000; i++) { total = add(total, Money(i)); ${WORK(s)}; } s += total.p->cents;
    return s;
  });
}

== shrink-after-each-batch
also: redundant-copy
T: int | long | double
N: 3..30
--
void run() {
  vector<${T}> batch;
  repeat([&] {
    u64 s = 0;
    for (int b = 0; b < 800; b++) { for (int i = 0; i < ${N}; i++) batch.push_back(i + b); keep(batch); s += batch.size(); batch.clear(); <<<batch.shrink_to_fit();:::>>> ${WORK(s)}; }
    return s;
  });
}

== digits-in-vector
also: dependency-chain
--
void run() {
  vector<int> d;
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 2000; i++) { <<<vector<int> d:::d.clear()>>>; for (int x = i + 100000; x; x /= 10) d.push_back(x % 10); s += equal(d.begin(), d.end(), d.rbegin()); ${WORK(s)}; }
    return s;
  });
}

== buckets-rebuilt
also: redundant-copy
N: 200..2000
--
void run() {
  const int cells = ${N};
  auto at = ints(cells * 3, cells);
  vector<vector<int>> grid(cells);
  repeat([&] {
    u64 s = 0;
    <<<grid = vector<vector<int>>(cells):::for (auto &c : grid) c.clear()>>>;
    for (size_t i = 0; i < at.size(); i++) grid[at[i]].push_back(i);
    s = grid[5].size();
    return s;
  });
}

== pmr-list-of-orders
also: pointer-chase
N: 500..5000
--
void run() {
  vector<char> arena(1 << 18);
  repeat([&] {
    u64 s = 0;
    pmr::monotonic_buffer_resource pool(arena.data(), arena.size());
    pmr::list<long> orders<<<:::(&pool)>>>;
    for (int i = 0; i < ${N}; i++) { orders.push_back(i); ${WORK(s)}; } for (auto &o : orders) s += o;
    return s;
  });
}

== workers-allocate-per-item
threads: 2
--
void run() {
  repeat([&] {
    u64 s = 0;
    s += on_threads(2, [&](int id) { u64 s = 0; vector<int> t; for (int i = 0; i < 30000; i++) { <<<vector<int> t:::t.clear()>>>; for (int k = 0; k < 4; k++) t.push_back(i + k); keep(t); s += t[id]; } return s; });
    return s;
  });
}

== stable-sort-of-tiny-ranges
also: branch-mispredict
--
void run() {
  auto v = ints(3000, 100);
  repeat([&] {
    u64 s = 0;
    auto c = v;
    for (int i = 0; i < 1000; i++) <<<stable_sort:::sort>>>(&c[i * 3], &c[i * 3] + 3);
    s = c[9];
    return s;
  });
}

== small-share-in-histogram
N: 150..700
--
void run() {
  auto px = ints<u8>(1 << 14, 16); vector<int> h(16);
  repeat([&] {
    u64 s = 0;
    for (int b = 0; b < 200; b++) { <<<vector<int> h(16):::fill(h.begin(), h.end(), 0)>>>; for (int i = 0; i < ${N}; i++) h[px[b * 64 + i]]++; keep(h); s += h[3]; }
    return s;
  });
}

== small-share-in-request
N: 120..500
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
struct Request { u64 id; char tag[48]; };
void run() {
  Request spare;
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 500; i++) { Request *r = <<<new Request:::&spare>>>; r->id = i; keep(r); s += job(${KIND}, r->id, ${N}); <<<delete r;:::>>> }
    return s;
  });
}

== small-share-in-labels
N: 300..1400
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  auto names = words(300, 20, 40); string label;
  repeat([&] {
    u64 s = 0;
    for (auto &n : names) { <<<string label = n:::label = n>>>; label += ":"; keep(label); s += job(${KIND}, label.size(), ${N}); }
    return s;
  });
}

== small-share-in-sorting
also: branch-mispredict
N: 10..24
--
void run() {
  auto v = ints(20000, 1 << 20); vector<int> part; const int n = ${N};
  repeat([&] {
    u64 s = 0;
    for (int b = 0; b < 600; b++) { <<<vector<int> part(&v[b * n], &v[b * n + n]):::part.assign(&v[b * n], &v[b * n + n])>>>; sort(part.begin(), part.end()); s += part[n / 2]; }
    return s;
  });
}

== small-share-in-filter
also: scalar-loop
N: 200..900
--
void run() {
  const int n = ${N}; auto x = reals<float>(n + 4); vector<float> y(n);
  repeat([&] {
    u64 s = 0;
    for (int b = 0; b < 200; b++) { <<<unique_ptr<float[]> own(new float[n]); float *o = own.get():::float *o = y.data()>>>; for (int i = 0; i < n; i++) o[i] = x[i] * .2f + x[i + 1] * .5f + x[i + 2] * .3f; keep(o); }
    return s;
  });
}

== small-share-in-shared-results
N: 150..600
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  deque<shared_ptr<u64>> recent(8);
  for (auto &p : recent) p = make_shared<u64>();
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 500; i++) { u64 r = job(${KIND}, i, ${N}); <<<recent[i & 7] = make_shared<u64>(r):::*recent[i & 7] = r>>>; s += r; }
    return s;
  });
}

== one-buffer-per-job
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 20; i++) { vector<u64> out(64); for (auto &o : out) o = job(${KIND}, i + s, 100); s += out[i]; }
    return s;
  });
}

== reserved-once
N: 3000..30000
--
void run() {
  auto v = ints(${N}, 999);
  repeat([&] {
    u64 s = 0;
    vector<int> out;
    out.reserve(v.size());
    for (auto &x : v) { out.push_back(x * 3); ${WORK(s)}; } s += out.back();
    return s;
  });
}

== short-strings-stay-inline
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  auto w = words(1000, 6, 6);
  repeat([&] {
    u64 s = 0;
    for (auto &x : w) { string t = x; t += '_'; keep(t); s += job(${KIND}, t[2], 60); }
    return s;
  });
}

== rare-node-in-cache
N: 60..400
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  map<int, u64> log;
  repeat([&] {
    u64 s = 0;
    log.clear();
    for (int i = 0; i < 4000; i++) { s += job(${KIND}, i, 40); if (i % ${N} == 0) log[i] = s; }
    return s;
  });
}

== small-share-in-word-index
also: branch-mispredict, division
N: 100..500
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  auto w = words(400, 16, 30);
  unordered_map<string, int> index;
  for (auto &x : w) index[x] = 1;
  string key;
  repeat([&] {
    u64 s = 0;
    for (auto &x : w) { <<<string key(x.data(), x.size()):::key.assign(x.data(), x.size())>>>; s += job(${KIND}, index.find(key)->second, ${N}); }
    return s;
  });
}

== small-share-in-callbacks
N: 150..700
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  vector<function<u64()>> pending; array<long, 6> context{};
  repeat([&] {
    u64 s = 0;
    pending.clear();
    for (int i = 0; i < 300; i++) pending.push_back([<<<context:::&context>>>, i] { return job(${KIND}, context[0] + i, ${N}); });
    for (auto &f : pending) s += f();
    return s;
  });
}

== json-like-values
also: redundant-copy
--
struct Value { double number; <<<unique_ptr<vector<Value>> items = make_unique<vector<Value>>():::vector<Value> items>>>; };
void run() {
  vector<Value> row;
  repeat([&] {
    u64 s = 0;
    for (int r = 0; r < 200; r++) { row.clear(); for (int c = 0; c < 12; c++) row.push_back({1.0 * c}); keep(row); ${WORK(s)}; }
    return s;
  });
}

== multiset-as-window-maximum
also: branch-mispredict, pointer-chase
--
void run() {
  vector<int> v(3000); for (int i = 0; i < 3000; i++) v[i] = i % 50;
  repeat([&] {
    u64 s = 0;
    <<<multiset<int> w; for (int i = 0; i < 3000; i++) { w.insert(v[i]); if (i >= 4) w.erase(w.find(v[i - 4])); s += *w.rbegin(); }:::for (int i = 0; i < 2996; i++) s += *max_element(&v[i], &v[i + 4]);>>>
    return s;
  });
}
