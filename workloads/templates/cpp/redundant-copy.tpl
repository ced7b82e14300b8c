== vector-by-value
also: malloc-churn
T: int | double | long
N: 1000..12000
--
using T = ${T};
NOINLINE T middle(<<<vector<T> :::const vector<T> &>>>v, int i) { return v[i] + v[v.size() / 2]; }
void run() {
  auto v = ints<T>(${N}, 99);
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 300; i++) { s += long(middle(v, i)); ${WORK(s)}; }
    return s;
  });
}

== string-by-value-in-recursion
also: malloc-churn
N: 3000..60000
--
NOINLINE int depth(<<<string :::const string &>>>text, size_t at) { return at >= 300 ? 0 : (text[at] == 'e') + depth(text, at + 30); }
void run() {
  string text = paragraphs(${N});
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 30; i++) s += depth(text, i);
    return s;
  });
}

== erase-first-of-queue
T: int | long
N: 1500..9000
--
void run() {
  auto v = ints<${T}>(${N}, 99);
  repeat([&] {
    u64 s = 0;
    auto q = v;
@slow
    while (!q.empty()) { s += q.front(); q.erase(q.begin()); ${WORK(s)}; }
@fast
    for (size_t head = 0; head < q.size(); head++) { s += q[head]; ${WORK(s)}; }
@end
    return s;
  });
}

== insert-at-front
T: int | long | double
N: 1500..7000
--
void run() {
  repeat([&] {
    u64 s = 0;
    vector<${T}> v;
    for (int i = 0; i < ${N}; i++) { <<<v.insert(v.begin(), i):::v.push_back(i)>>>; ${WORK(s)}; } <<<:::reverse(v.begin(), v.end());>>> s += long(v[3]);
    return s;
  });
}

== text-equals-text-plus
also: malloc-churn
N: 800..4000
--
void run() {
  auto w = words(${N}, 4, 14);
  repeat([&] {
    u64 s = 0;
    string out;
    for (auto &x : w) { <<<out = out + x + " ":::out += x; out += " ">>>; ${WORK(s)}; } s += out.size();
    return s;
  });
}

== accumulate-strings
also: malloc-churn
N: 600..3000
--
void run() {
  auto w = words(${N}, 10, 30);
  repeat([&] {
    u64 s = 0;
    <<<string all = accumulate(w.begin(), w.end(), string()):::string all; for (auto &x : w) all += x>>>;
    s = all.size();
    return s;
  });
}

== range-for-copies-rows
also: malloc-churn
N: 50..300
N2: 600..4000
--
void run() {
  vector<vector<float>> rows(${N}, reals<float>(${N2}));
  repeat([&] {
    u64 s = 0;
    for (<<<auto :::const auto &>>>row : rows) { keep(row); s += long(row[5] * 9); ${WORK(s)}; }
    return s;
  });
}

== getter-returns-copy
also: malloc-churn
N: 1000..20000
--
struct Mesh { vector<float> points = reals<float>(${N}); NOINLINE <<<vector<float> :::const vector<float> &>>>vertices() const { return points; } };
void run() {
  Mesh mesh;
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 300; i++) { s += mesh.vertices()[i] > .5f; ${WORK(s)}; }
    return s;
  });
}

== large-struct-argument
N: 200..4000
--
struct Config { int limits[${N}]; int scale; };
NOINLINE int clamp_to(<<<Config :::const Config &>>>c, int i) { keep(c); return min(c.limits[i & 63], i) * c.scale; }
void run() {
  Config c{};
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 1000; i++) { s += clamp_to(c, i); ${WORK(s)}; }
    return s;
  });
}

== consume-by-substr
also: malloc-churn
N: 8000..40000
--
void run() {
  string text = paragraphs(${N});
  repeat([&] {
    u64 s = 0;
    <<<string:::string_view>>> rest = text;
    for (size_t p; (p = rest.find(' ')) != string::npos;) { s += p; rest = rest.substr(p + 1); ${WORK(s)}; }
    return s;
  });
}

== erase-parsed-prefix
N: 30000..150000
--
void run() {
  string input = paragraphs(${N});
  repeat([&] {
    u64 s = 0;
    string buffer = input;
    size_t at = 0;
    for (size_t p; (p = buffer.find('\n', at)) != string::npos;) { s += p - at; <<<buffer.erase(0, p + 1):::at = p + 1>>>; ${WORK(s)}; }
    return s;
  });
}

== erase-in-loop
also: branch-mispredict
N: 4000..20000
--
void run() {
  auto v = ints(${N}, 4);
  repeat([&] {
    u64 s = 0;
    auto c = v;
@slow
    for (auto it = c.begin(); it != c.end();) it = *it ? it + 1 : c.erase(it);
@fast
    c.erase(remove(c.begin(), c.end(), 0), c.end());
@end
    s = c.size();
    return s;
  });
}

== exact-reserve-each-time
also: malloc-churn
N: 800..3000
--
void run() {
  repeat([&] {
    u64 s = 0;
    vector<long> v;
    for (int i = 0; i < ${N}; i++) { <<<v.reserve(v.size() + 2);:::>>> v.push_back(i); v.push_back(-i); ${WORK(s)}; } s += v.size();
    return s;
  });
}

== missing-reserve-of-records
also: malloc-churn, page-faults
N: 100..400
--
struct Record { char body[${N}]; int id; };
void run() {
  Record r{};
  repeat([&] {
    u64 s = 0;
    for (int k = 0; k < 20; k++) { vector<Record> all; <<<:::all.reserve(130);>>> for (int i = 0; i < 130; i++) { r.id = i; all.push_back(r); } keep(all); }
    return s;
  });
}

== throwing-move-copies-on-growth
also: malloc-churn
N: 300..900
--
struct Track { vector<float> samples; Track() : samples(${N}) {} Track(const Track &) = default; Track(Track &&o) <<<:::noexcept>>> : samples(move(o.samples)) {} };
void run() {
  repeat([&] {
    u64 s = 0;
    for (int k = 0; k < 20; k++) { vector<Track> all; for (int i = 0; i < 17; i++) all.emplace_back(); keep(all); }
    return s;
  });
}

== grids-assigned-not-swapped
also: scalar-loop
N: 8000..200000
--
void run() {
  const int n = ${N}; auto now = ints(n, 9), next = now;
  repeat([&] {
    u64 s = 0;
    for (int t = 0; t < 20; t++) { for (int i = 0; i < n / 32; i++) next[i] = (now[i] + now[i + 1]) / 2; <<<now = next:::now.swap(next)>>>; } s = now[1];
    return s;
  });
}

== lambda-captures-table
also: malloc-churn
N: 2000..25000
--
void run() {
  auto table = ints(${N}, 999);
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 200; i++) { auto score = [<<<=:::&>>>](int k) { keep(table); return table[k]; }; s += score(i); ${WORK(s)}; }
    return s;
  });
}

== comparator-holds-weights
also: malloc-churn, branch-mispredict
N: 1000..5000
--
struct ByWeight { <<<vector<int> :::const vector<int> &>>>w; bool operator()(int a, int b) const { return w[a] < w[b]; } };
void run() {
  auto w = ints(${N}, 9999); auto order = shuffled(400);
  repeat([&] {
    u64 s = 0;
    auto c = order; sort(c.begin(), c.end(), ByWeight{w}); s = c[0];
    return s;
  });
}

== board-copied-per-move
N: 400..3000
--
struct Board { short cell[${N}]; };
NOINLINE int explore(Board &b, int d) { if (!d) return b.cell[3]; int best = 0; for (int m = 0; m < 4; m++) {
@slow
Board next = b; next.cell[m + d]++; best += explore(next, d - 1);
@fast
b.cell[m + d]++; best += explore(b, d - 1); b.cell[m + d]--;
@end
} return best; }
void run() {
  Board b{};
  repeat([&] {
    u64 s = 0;
    s = explore(b, 5);
    return s;
  });
}

== map-value-copied
also: malloc-churn
N: 700..6000
--
void run() {
  unordered_map<int, vector<int>> postings;
  for (int k = 0; k < 32; k++) postings[k] = ints(${N}, 999);
  repeat([&] {
    u64 s = 0;
    for (int q = 0; q < 500; q++) { <<<auto :::const auto &>>>hits = postings[q & 31]; keep(hits); s += hits[q]; ${WORK(s)}; }
    return s;
  });
}

== wrong-pair-type-in-loop
also: malloc-churn
N: 2000..12000
--
void run() {
  map<int, string> pages;
  for (int k = 0; k < 100; k++) pages[k] = paragraphs(${N});
  repeat([&] {
    u64 s = 0;
    for (const pair< <<<:::const >>>int, string> &p : pages) { keep(p); s += p.second[9]; ${WORK(s)}; }
    return s;
  });
}

== forgot-to-move
also: malloc-churn
N: 4000..100000
--
struct Stage { vector<char> held; NOINLINE void take(vector<char> b) { held = move(b); } };
void run() {
  vector<Stage> stages(16); stages[0].held.resize(${N});
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 160; i++) { stages[(i + 1) % 16].take(<<<stages[i % 16].held:::move(stages[i % 16].held)>>>); ${WORK(s)}; }
    return s;
  });
}

== stream-str-for-length
also: malloc-churn, stream-overhead
N: 800..3000
--
void run() {
  auto w = words(${N}, 8, 20);
  repeat([&] {
    u64 s = 0;
    ostringstream out;
    for (auto &x : w) { out << x; s += <<<out.str().size():::size_t(out.tellp())>>>; }
    return s;
  });
}

== sliding-window-shift
N: 500..8000
--
void run() {
  const int n = ${N}; vector<double> window(n);
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 1000; i++) { <<<copy(window.begin() + 1, window.end(), window.begin()); window.back() = i:::window[i % n] = i>>>; keep(window); s += long(window[7]); ${WORK(s)}; }
    return s;
  });
}

== prepend-to-string
also: malloc-churn
N: 1500..5000
--
void run() {
  auto w = words(${N}, 5, 12);
  repeat([&] {
    u64 s = 0;
    string out;
@slow
    for (auto &x : w) out.insert(0, x);
@fast
    for (auto it = w.rbegin(); it != w.rend(); ++it) out += *it;
@end
    s = out.size();
    return s;
  });
}

== replace-all-in-place
N: 15000..70000
--
void run() {
  string text = paragraphs(${N});
  repeat([&] {
    u64 s = 0;
    string out<<<= text:::>>>;
@slow
    for (size_t p = 0; (p = out.find(' ', p)) != string::npos; p += 3) out.replace(p, 1, "%20");
@fast
    for (size_t a = 0, p; (p = text.find(' ', a)) != string::npos; a = p + 1) out.append(text, a, p - a).append("%20");
@end
    s = out.size();
    return s;
  });
}

== sorted-insert-of-records
also: branch-mispredict
N: 28..124
N2: 1200..2500
--
struct Row { int key; char rest[${N}]; bool operator<(const Row &o) const { return key < o.key; } };
void run() {
  auto keys = ints(${N2}, 1 << 20);
  repeat([&] {
    u64 s = 0;
    vector<Row> t;
    t.reserve(keys.size());
    for (auto &k : keys) { Row r{k, {}}; <<<t.insert(lower_bound(t.begin(), t.end(), r), r):::t.push_back(r)>>>; } <<<:::sort(t.begin(), t.end());>>> s = t[0].key;
    return s;
  });
}

== binary-search-on-slices
also: malloc-churn, branch-mispredict
N: 13..16
--
NOINLINE bool has(const int *v, int n, int x) { if (n < 2) return v[0] == x; int h = n / 2; const int *from = x < v[h] ? v : v + h;
@slow
vector<int> half(from, from + h); return has(half.data(), h, x);
@fast
return has(from, h, x);
@end
}
void run() {
  auto v = ints(1 << ${N}, 1 << 20); sort(v.begin(), v.end());
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 100; i++) s += has(v.data(), v.size(), i * 9973);
    return s;
  });
}

== sort-heavy-records
also: branch-mispredict
N: 500..2000
--
struct Item { int key; char blob[${N}]; };
void run() {
  vector<Item> items(300);
  vector<Item *> order;
  for (auto &i : items) order.push_back(&i);
  auto keys = shuffled(300);
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 300; i++) items[i].key = keys[i];
@slow
    sort(items.begin(), items.end(), [](auto &a, auto &b) { return a.key < b.key; });
@fast
    auto c = order;
    sort(c.begin(), c.end(), [](auto a, auto b) { return a->key < b->key; });
    keep(c);
@end
    return s;
  });
}

== optional-of-frame
N: 2000..30000
--
using Frame = array<u8, ${N}>;
NOINLINE <<<optional<Frame> :::const Frame *>>>latest(const vector<Frame> &f, int i) { if (i < 0) return {}; return <<<:::&>>>f[i & 3]; }
void run() {
  vector<Frame> frames(4);
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 400; i++) { if (auto f = latest(frames, i)) s += (*f)[i]; ${WORK(s)}; }
    return s;
  });
}

== bind-copies-argument
also: malloc-churn
N: 1000..9000
--
NOINLINE long pick(const vector<long> &v, int i) { return v[i]; }
void run() {
  auto v = ints<long>(${N}, 99);
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 300; i++) { auto call = bind(pick, <<<v:::cref(v)>>>, i); s += call(); ${WORK(s)}; }
    return s;
  });
}

== immutable-append
also: malloc-churn
N: 1500..6000
--
vector<int> appended(<<<const vector<int> &old:::vector<int> v>>>, int x) { <<<vector<int> v; v.reserve(old.size() + 1); v = old;:::>>> v.push_back(x); return v; }
void run() {
  repeat([&] {
    u64 s = 0;
    vector<int> path;
    for (int i = 0; i < ${N}; i++) { path = appended(move(path), i); ${WORK(s)}; } s += path.size();
    return s;
  });
}

== header-added-per-layer
also: malloc-churn
N: 8000..60000
--
void run() {
  vector<char> payload(${N}, 'x'), room(payload.size() + 64);
  repeat([&] {
    u64 s = 0;
    for (int p = 0; p < 30; p++) {
@slow
    vector<char> packet = payload;
    for (int l = 0; l < 4; l++) packet.insert(packet.begin(), 16, char(l));
    keep(packet);
@fast
    for (int l = 0; l < 4; l++) fill_n(&room[48 - l * 16], 16, char(l));
    keep(room);
@end
     ${WORK(s)}; }
    return s;
  });
}

== huge-snapshot-per-query
also: page-faults, memory-bandwidth
N: 300000..1500000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  vector<long> state(${N}, 1);
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 2; i++) { <<<const auto :::const auto &>>>view = state; keep(view); s += job(${KIND}, view[i], 20000); }
    return s;
  });
}

== small-struct-by-value
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
struct Box { float x, y, w, h; };
NOINLINE u64 weigh(Box b) { return job(${KIND}, u64(b.w * b.h), 80); }
void run() {
  vector<Box> boxes(500, Box{1, 2, 3, 4});
  repeat([&] {
    u64 s = 0;
    for (auto b : boxes) s += weigh(b);
    return s;
  });
}

== copy-then-real-work
N: 100..600
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  auto v = ints(${N}, 999);
  repeat([&] {
    u64 s = 0;
    auto c = v; for (auto &x : c) s += job(${KIND}, x, 50);
    return s;
  });
}

== zeroing-a-buffer
T: int | char | double
N: 2000..20000
--
void run() {
  vector<${T}> canvas(${N});
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 50; i++) { fill(canvas.begin(), canvas.end(), 0); keep(canvas); }
    return s;
  });
}

== erase-from-short-vector
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  vector<int> q(6, 1);
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 500; i++) { s += job(${KIND}, q.front(), 200); q.erase(q.begin()); q.push_back(i); }
    return s;
  });
}

== bfs-queue-holds-paths
also: malloc-churn
N: 1500..5000
--
void run() {
  const int n = ${N};
  repeat([&] {
    u64 s = 0;
    <<<queue<vector<int>> q; q.push({0}); for (int i = 0; i < n; i++) { auto path = q.front(); q.pop(); path.push_back(i); q.push(path); ${WORK(s)}; } s += q.front().size():::vector<int> parent(n); for (int i = 0; i < n; i++) { parent[i] = i - 1; ${WORK(s)}; } keep(parent)>>>;
    return s;
  });
}

== priority-queue-top-copied
also: malloc-churn
N: 4000..50000
--
struct Job { int rank; string payload; bool operator<(const Job &o) const { return rank < o.rank; } };
void run() {
  priority_queue<Job> q; q.push({1, paragraphs(${N})});
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 300; i++) { <<<Job :::const Job &>>>next = q.top(); keep(next); s += next.rank; ${WORK(s)}; }
    return s;
  });
}

== setter-chain-returns-by-value
N: 1000..9000
--
struct Request { array<char, ${N}> body{}; int retries = 0; NOINLINE <<<Request :::Request &>>>with(int n) { retries += n; return *this; } };
void run() {
  Request r;
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 300; i++) { s += r.with(1).with(2).with(i).retries; ${WORK(s)}; }
    return s;
  });
}
