== stringstream-per-number
also: malloc-churn, stream-overhead
--
void run() {
  auto v = ints(500, 1 << 30);
  repeat([&] {
    u64 s = 0;
    for (auto &x : v) { <<<ostringstream o; o << x; s += o.str().size():::char b[16]; s += to_chars(b, b + 16, x).ptr - b; keep(b)>>>; ${WORK(s)}; }
    return s;
  });
}

== istringstream-per-field
also: malloc-churn, stream-overhead
--
void run() {
  vector<string> f;
  for (int x : ints(500, 999999)) f.push_back(to_string(x));
  repeat([&] {
    u64 s = 0;
    for (auto &t : f) { int x = 0; <<<istringstream(t) >> x:::from_chars(t.data(), t.data() + t.size(), x)>>>; s += x; ${WORK(s)}; }
    return s;
  });
}

== coordinates-as-string-key
also: malloc-churn, division
N: 10..40
--
void run() {
  unordered_map< <<<string:::long>>>, int> cells;
  auto key = [](int x, int y) { return <<<to_string(x) + "," + to_string(y):::x * 100000L + y>>>; };
  repeat([&] {
    u64 s = 0;
    for (int x = 0; x < ${N}; x++) for (int y = 0; y < 30; y++) { s += cells[key(x + 1000, y + 1000)]++; ${WORK(s)}; }
    return s;
  });
}

== round-through-text
--
void run() {
  auto v = reals(400);
  repeat([&] {
    u64 s = 0;
    for (auto &x : v) { s += long(100 * <<<stod(to_string(x * 50)):::(long(x * 5e7 + .5) * 1e-6)>>>); ${WORK(s)}; }
    return s;
  });
}

== setprecision-report
also: stream-overhead
--
void run() {
  auto v = reals(500); ostringstream out; char b[40];
  repeat([&] {
    u64 s = 0;
    out.seekp(0);
    for (auto &x : v) { <<<out << fixed << setprecision(3) << x * 999:::out.write(b, to_chars(b, b + 40, x * 999, chars_format::fixed, 3).ptr - b)>>>; ${WORK(s)}; }
    return s;
  });
}

== stod-of-columns
T: stod | stof
--
void run() {
  vector<string> f;
  for (double x : reals(600)) f.push_back(to_string(x * 1e4));
  repeat([&] {
    u64 s = 0;
    for (auto &t : f) { double x = 0; <<<x = ${T}(t):::from_chars(t.data(), t.data() + t.size(), x)>>>; s += long(x); ${WORK(s)}; }
    return s;
  });
}

== hex-with-setw
also: stream-overhead
N: 300..3000
--
void run() {
  auto bytes = ints<u8>(${N}, 256);
  repeat([&] {
    u64 s = 0;
    <<<ostringstream o; for (auto &b : bytes) o << hex << setw(2) << setfill('0') << int(b); s = o.str().size():::string o; for (auto &b : bytes) { o += "0123456789abcdef"[b >> 4]; o += "0123456789abcdef"[b & 15]; } keep(o)>>>;
    return s;
  });
}

== digit-count-by-to-string
--
void run() {
  auto v = ints<long>(2000, 1L << 45);
  repeat([&] {
    u64 s = 0;
    for (auto &x : v) { <<<string t = to_string(x); keep(t); s += t.size():::s += (64 - __builtin_clzl(x | 1)) * 1233 >> 12>>>; ${WORK(s)}; }
    return s;
  });
}

== counter-kept-as-text
--
void run() {
  vector< <<<string:::long>>> > stock(64, <<<"100000":::100000>>>);
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 1500; i++) { auto &c = stock[i & 63]; <<<c = to_string(stol(c) + 1):::c++>>>; ${WORK(s)}; } keep(stock);
    return s;
  });
}

== comparator-parses-numbers
also: branch-mispredict
N: 100..600
--
void run() {
  vector<string> v;
  for (int x : ints(${N}, 999999)) v.push_back(to_string(x));
  repeat([&] {
    u64 s = 0;
    <<<auto c = v; sort(c.begin(), c.end(), [](auto &a, auto &b) { return stoi(a) < stoi(b); }):::vector<int> c; for (auto &t : v) c.push_back(stoi(t)); sort(c.begin(), c.end())>>>;
    keep(c);
    return s;
  });
}

== extract-doubles-from-stream
also: stream-overhead
N: 300..2000
--
void run() {
  string text; for (double x : reals(${N})) text += to_string(x) + " ";
  repeat([&] {
    u64 s = 0;
    double x = 0;
@slow
    istringstream in(text); while (in >> x) s += x > .5;
@fast
    for (const char *p = text.data(), *e = p + text.size(); p < e; p++) { p = from_chars(p, e, x).ptr; s += x > .5; }
@end
    return s;
  });
}

== lexical-cast-between-types
also: malloc-churn, stream-overhead
--
template <class To, class From> To convert(From x) { <<<stringstream t; t << x; To y; t >> y; return y:::return To(x)>>>; }
void run() {
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 300; i++) { s += convert<long>(i * 2.0); ${WORK(s)}; }
    return s;
  });
}

== snprintf-message-between-stages
--
struct Sample { int id; float value; };
void run() {
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 400; i++) { Sample a{i, i * .25f}, b; <<<char line[64]; snprintf(line, 64, "%d %g", a.id, a.value); sscanf(line, "%d %f", &b.id, &b.value):::b = a>>>; keep(b); s += b.id; ${WORK(s)}; }
    return s;
  });
}

== bitset-to-string-for-bits
also: malloc-churn
--
void run() {
  auto v = ints<u32>(800, 1 << 30);
  repeat([&] {
    u64 s = 0;
    for (auto &x : v) { <<<string t = bitset<32>(x).to_string(); s += count(t.begin(), t.end(), '1'):::s += bitset<32>(x).count()>>>; ${WORK(s)}; }
    return s;
  });
}

== timestamps-with-get-time
also: stream-overhead, malloc-churn
--
void run() {
  vector<string> t(200, "2020-03-14 15:09:26");
  repeat([&] {
    u64 s = 0;
    for (auto &x : t) { tm d{}; <<<istringstream in(x); in >> get_time(&d, "%Y-%m-%d %H:%M:%S"):::d.tm_sec = (x[17] - '0') * 10 + x[18] - '0'>>>; s += d.tm_sec; ${WORK(s)}; }
    return s;
  });
}

== disabled-log-still-formats
also: malloc-churn
N: 20..900
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
NOINLINE void debug(bool on, const string &m) { keep(m); if (on) abort(); }
void run() {
  bool verbose = false;
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 500; i++) { <<<:::if (verbose)>>> debug(verbose, "t=" + to_string(i * .01) + " e=" + to_string(i * 3.7)); s += job(${KIND}, i, ${N}); }
    return s;
  });
}

== matrix-saved-as-text
also: stream-overhead
N: 300..3000
--
void run() {
  auto m = reals(${N}); ofstream out(scratch_file());
  repeat([&] {
    u64 s = 0;
    out.seekp(0);
    <<<for (auto &x : m) out << x << ' ':::out.write((char *)m.data(), m.size() * 8)>>>;
    return s;
  });
}

== palindrome-by-string
also: dependency-chain
--
void run() {
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 2000; i++) { int x = 1000000 + i * 37; <<<string a = to_string(x); s += a == string(a.rbegin(), a.rend()):::int r = 0; for (int y = x; y; y /= 10) r = r * 10 + y % 10; s += r == x>>>; ${WORK(s)}; }
    return s;
  });
}

== one-summary-line
N: 15000..60000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 10; i++) { s += job(${KIND}, i, ${N}); ostringstream o; o << "sum " << s; s += o.str().size(); }
    return s;
  });
}

== occasional-stoi
N: 700..3000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  vector<string> f(100, "1234");
  repeat([&] {
    u64 s = 0;
    for (auto &t : f) s += job(${KIND}, stoi(t), ${N});
    return s;
  });
}
