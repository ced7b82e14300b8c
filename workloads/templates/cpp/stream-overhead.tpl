== synced-cin-numbers
also: text-conversion
--
void run() {
  redirect(0, number_text(3000));
  <<<:::ios::sync_with_stdio(false); cin.tie(nullptr);>>>
  repeat([&] {
    u64 s = 0;
    cin.clear();
    cin.seekg(0);
    for (long x; cin >> x;) { s += x; ${WORK(s)}; }
    return s;
  });
}

== synced-cin-getline
N: 20000..100000
--
void run() {
  redirect(0, paragraphs(${N}));
  <<<:::ios::sync_with_stdio(false);>>> string line;
  repeat([&] {
    u64 s = 0;
    cin.clear();
    cin.seekg(0);
    while (getline(cin, line)) { s += line.size(); ${WORK(s)}; }
    return s;
  });
}

== synced-cin-words
also: branch-mispredict
--
void run() {
  redirect(0, paragraphs(30000));
  <<<:::ios::sync_with_stdio(false); cin.tie(nullptr);>>> string w;
  repeat([&] {
    u64 s = 0;
    cin.clear(); cin.seekg(0); while (cin >> w) s += w[0];
    return s;
  });
}

== cout-per-character
--
void run() {
  redirect(1, "");
  auto cells = ints<char>(100 * 200, 2);
  string row(101, '\n');
  repeat([&] {
    u64 s = 0;
    cout.seekp(0);
    for (int y = 0; y < 200; y++) { <<<for (int x = 0; x < 100; x++) cout << char('.' + cells[y * 100 + x]); cout << '\n':::for (int x = 0; x < 100; x++) row[x] = '.' + cells[y * 100 + x]; cout << row>>>; }
    return s;
  });
}

== ifstream-get
N: 30000..200000
--
void run() {
  ifstream in(scratch_file(paragraphs(${N})));
  vector<char> block(1 << 15);
  repeat([&] {
    u64 s = 0;
    in.clear();
    in.seekg(0);
    <<<for (char c; in.get(c);):::while (in.read(block.data(), block.size()).gcount()) for (char c : string_view(block.data(), in.gcount()))>>> s += c == '\n';
    return s;
  });
}

== ofstream-put
N: 20000..100000
--
void run() {
  ofstream out(scratch_file());
  auto px = ints<char>(${N}, 127), t = px;
  repeat([&] {
    u64 s = 0;
    out.seekp(0);
    <<<for (auto &p : px) out.put(p ^ 32):::for (size_t i = 0; i < px.size(); i++) t[i] = px[i] ^ 32; out.write(t.data(), t.size())>>>;
    return s;
  });
}

== read-one-value-at-a-time
T: short | int | long
--
using T = ${T};
void run() {
  ifstream in(scratch_file(paragraphs(80000)), ios::binary);
  vector<T> v(8000);
  repeat([&] {
    u64 s = 0;
    in.seekg(0);
    <<<for (auto &x : v) in.read((char *)&x, sizeof x):::in.read((char *)v.data(), v.size() * sizeof(T))>>>;
    for (auto &x : v) { s += x; ${WORK(s)}; }
    return s;
  });
}

== write-field-by-field
N: 1000..6000
--
struct Vertex { float x, y, z; u32 colour; };
void run() {
  vector<Vertex> mesh(${N}); ofstream out(scratch_file(), ios::binary);
  repeat([&] {
    u64 s = 0;
    out.seekp(0);
    <<<for (auto &v : mesh) { out.write((char *)&v.x, 4); out.write((char *)&v.y, 4); out.write((char *)&v.z, 4); out.write((char *)&v.colour, 4); }:::out.write((char *)mesh.data(), mesh.size() * 16)>>>;
    return s;
  });
}

== slurp-with-istreambuf-iterator
also: malloc-churn
N: 20000..100000
--
void run() {
  const int n = ${N}; ifstream in(scratch_file(paragraphs(n)));
  repeat([&] {
    u64 s = 0;
    in.clear();
    in.seekg(0);
    <<<string all(istreambuf_iterator<char>(in), {}):::string all(n, 0); in.read(all.data(), n)>>>;
    s = all[9];
    return s;
  });
}

== istream-iterator-of-bytes
--
void run() {
  const int n = 40000;
  istringstream in(paragraphs(n));
  in >> noskipws;
  vector<char> v(n + 99);
  repeat([&] {
    u64 s = 0;
    in.clear();
    in.seekg(0);
    <<<copy(istream_iterator<char>(in), {}, v.begin()):::in.read(v.data(), n)>>>;
    keep(v);
    return s;
  });
}

== ostream-iterator-of-bytes
N: 10000..60000
--
void run() {
  string text = paragraphs(${N}); ostringstream out;
  repeat([&] {
    u64 s = 0;
    out.seekp(0);
    <<<copy(text.begin(), text.end(), ostream_iterator<char>(out)):::out << text>>>;
    return s;
  });
}

== escape-into-ostringstream
also: branch-mispredict
N: 5000..40000
--
void run() {
  string text = paragraphs(${N});
  repeat([&] {
    u64 s = 0;
    <<<ostringstream:::string>>> o;
    for (char c : text) { if (c == '\n') o <<< <<:::+=>>> "\\n"; else o <<< <<:::+=>>> c; } keep(o);
    return s;
  });
}

== lexer-peeks-and-gets
also: branch-mispredict
--
void run() {
  string text = paragraphs(20000); istringstream in(text);
  repeat([&] {
    u64 s = 0;
    <<<in.clear(); in.seekg(0); while (in.peek() != EOF) { int n = 0; while (in.peek() > ' ') n += in.get(); in.ignore():::for (const char *p = text.c_str(); *p;) { int n = 0; while (*p > ' ') n += *p++; p += *p != 0>>>; s += n; ${WORK(s)}; }
    return s;
  });
}

== padding-a-space-at-a-time
--
void run() {
  ofstream out(scratch_file());
  auto w = words(400, 5, 10);
  const string blanks(100, ' ');
  repeat([&] {
    u64 s = 0;
    out.seekp(0);
    for (auto &x : w) { <<<for (size_t k = 0; k < 60 - x.size(); k++) out << " ":::out.write(blanks.data(), 60 - x.size())>>>; out << x; ${WORK(s)}; }
    return s;
  });
}

== compare-files-by-get
--
void run() {
  string t = paragraphs(30000);
  ifstream a(scratch_file(t)), b(scratch_file(t));
  string x = t, y = t;
  repeat([&] {
    u64 s = 0;
    a.seekg(0);
    b.seekg(0);
    <<<for (size_t i = 0; i < t.size(); i++) s += a.get() == b.get():::a.read(x.data(), t.size()); b.read(y.data(), t.size()); s = x == y>>>;
    return s;
  });
}

== getline-then-work
N: 1000..4000
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  ifstream in(scratch_file(paragraphs(20000))); string line;
  repeat([&] {
    u64 s = 0;
    in.clear();
    in.seekg(0);
    while (getline(in, line)) s += job(${KIND}, line.size(), ${N});
    return s;
  });
}

== block-writes
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  ofstream out(scratch_file()); vector<u64> block(2048);
  repeat([&] {
    u64 s = 0;
    out.seekp(0);
    for (int b = 0; b < 4; b++) { for (auto &x : block) x = job(${KIND}, s++, 60); out.write((char *)block.data(), 16384); }
    return s;
  });
}
