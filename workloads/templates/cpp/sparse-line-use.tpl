== salary-of-employees
also: scalar-loop
N: 60000..400000
--
struct Employee { string name, address, title; long salary = 5; };
void run() {
  const int n = ${N}; vector<Employee> v(n); vector<long> pay(n, 5);
  repeat([&] {
    u64 s = 0;
    <<<for (auto &e : v) s += e.salary:::for (auto &p : pay) s += p>>>;
    return s;
  });
}

== alive-flags-in-entities
also: scalar-loop
N: 16..40
N2: 100000..300000
--
struct Entity { bool alive = true; <<<array<float, ${N}> transform:::>>>; };
void run() {
  vector<Entity> v(${N2});
  repeat([&] {
    u64 s = 0;
    s = count_if(v.begin(), v.end(), [](auto &e) { return e.alive; });
    return s;
  });
}

== particles-with-cold-fields
also: scalar-loop
N: 4..20
N2: 80000..250000
--
struct Particle { float x = 0, v = 1; <<<double colour[4], history[${N}];:::>>> };
void run() {
  vector<Particle> v(${N2});
  repeat([&] {
    u64 s = 0;
    for (auto &p : v) p.x += p.v;
    return s;
  });
}

== cheapest-of-tuples
also: dependency-chain
N: 80000..300000
--
void run() {
  const int n = ${N};
  vector<tuple<int, string, string, vector<int>>> rows(n);
  vector<int> price(n);
  repeat([&] {
    u64 s = 0;
    int low = 9;
    <<<for (auto &r : rows) low = min(low, get<0>(r)):::for (auto &p : price) low = min(low, p)>>>;
    s = low;
    return s;
  });
}

== overaligned-counters
also: scalar-loop
N: 64 | 128
N2: 100000..300000
--
struct <<<alignas(${N}):::>>> Counter { u32 hits; };
void run() {
  vector<Counter> v(${N2});
  repeat([&] {
    u64 s = 0;
    for (auto &c : v) c.hits = c.hits / 2 + 1;
    return s;
  });
}

== variant-with-large-alternative
N: 60..200
--
using Cell = variant<int, <<<array<char, ${N}>:::unique_ptr<char[]>>>> >;
void run() {
  vector<Cell> v(150000);
  repeat([&] {
    u64 s = 0;
    for (auto &c : v) if (auto p = get_if<int>(&c)) s += *p;
    return s;
  });
}

== lengths-from-inline-buffers
N: 62..250
--
struct Message { u16 length = 9; <<<char text[${N}]:::unique_ptr<char[]> text>>>; };
void run() {
  vector<Message> log(150000);
  repeat([&] {
    u64 s = 0;
    s = accumulate(log.begin(), log.end(), 0L, [](long n, auto &m) { return n + m.length; });
    return s;
  });
}

== all-fields-used
N: 1000..20000
--
struct Row { int f[16]; };
void run() {
  vector<Row> v(${N});
  repeat([&] {
    u64 s = 0;
    for (auto &r : v) { int t = 0; for (auto &x : r.f) t += x; s += t; }
    return s;
  });
}
