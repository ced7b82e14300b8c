== strcmp-over-symbols
also: branch-mispredict
N: 100..1500
--
#include "system.h"
enum { COUNT = ${N} };
static char *name[COUNT];
static int by_name(const void *a, const void *b) { return strcmp(*(char **)a, *(char **)b); }
static void setup(void) {
  FILL(name, COUNT, letters(10));
  qsort(name, COUNT, sizeof *name, by_name);
}
static u64 step(void) {
  u64 s = 0;
  FOR(q, 100) { char *key = name[q * 37 % COUNT]; <<<int i = 0; while (strcmp(name[i], key)) i++; s += i:::s += (char **)bsearch(&key, name, COUNT, sizeof key, by_name) - name>>>; ${WORK(s)}; }
  return s;
}

== list-find-by-id
also: pointer-chase
N: 150..2000
--
struct item { struct item *next; int id; };
enum { COUNT = ${N} };
static struct item *head, *by_id[COUNT];
static void setup(void) {
  FOR(i, COUNT) { struct item *n = by_id[i] = malloc(sizeof *n); *n = (struct item){ head, i }; head = n; }
}
static u64 step(void) {
  u64 s = 0;
  FOR(q, 150) { int id = q * 101 % COUNT; struct item *n = <<<head; while (n->id != id) n = n->next:::by_id[id]>>>; s += !n->next; ${WORK(s)}; }
  return s;
}

== too-few-buckets
also: pointer-chase
N: 4..32
--
struct entry { struct entry *next; u32 key; };
enum { BUCKETS = <<<${N}:::4096>>> };
static struct entry *bucket[BUCKETS], all[3000];
static void setup(void) {
  FOR(i, 3000) { struct entry **b = &bucket[i % BUCKETS]; all[i] = (struct entry){ *b, i }; *b = &all[i]; }
}
static u64 step(void) {
  u64 s = 0;
  FOR(q, 500) { struct entry *e = bucket[q * 5 % BUCKETS]; while (e->key != q * 5) e = e->next; s += e - all; ${WORK(s)}; }
  return s;
}

== hash-sums-the-letters
also: pointer-chase, branch-mispredict
--
#include "system.h"
struct entry { struct entry *next; char *key; };
static struct entry *bucket[8192], all[6000];
static u32 hash(const char *t) { u32 h = 0; while (*t) h = h <<<:::* 31>>> + *t++; return h & 8191; }
static void setup(void) {
  FOR(i, 6000) { char *k = letters(5); all[i] = (struct entry){ bucket[hash(k)], k }; bucket[hash(k)] = &all[i]; }
}
static u64 step(void) {
  u64 s = 0;
  FOR(q, 400) { struct entry *e = bucket[hash(all[q].key)]; while (strcmp(e->key, all[q].key)) e = e->next; s += e - all; }
  return s;
}

== probing-in-one-cluster
N: 200..1500
--
enum { COUNT = ${N} };
static u32 slot[4096];
static u32 find(u32 key) { u32 i = <<<key & 4095:::key * 2654435761u >> 20>>>; while (slot[i] && slot[i] != key) i = (i + 1) & 4095; return i; }
static void setup(void) {
  FOR(i, COUNT) slot[find((i + 1) << 12)] = (i + 1) << 12;
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, COUNT) { s += find((i + 1) << 12); ${WORK(s)}; }
  return s;
}

== lfind-with-callback
also: call-overhead
N: 200..2000
--
#include <search.h>
static int v[${N}]; static size_t n = sizeof v / sizeof *v;
static int differ(const void *a, const void *b) { return *(int *)a - *(int *)b; }
static void setup(void) {
  FILL(v, n, i * 2);
}
static u64 step(void) {
  u64 s = 0;
  FOR(q, 100) { int key = q * 53 % (2 * n); s += <<<lfind(&key, v, &n,:::bsearch(&key, v, n,>>> sizeof key, differ) != NULL; }
  return s;
}

== duplicates-by-nested-loop
N: 400..2500
--
enum { COUNT = ${N} };
static u16 *v; static u8 seen[65536];
static void setup(void) {
  MAKE(v, COUNT, rnd());
}
static u64 step(void) {
  u64 s = 0;
  <<<:::FOR(i, COUNT) seen[v[i]] = 0;>>> FOR(i, COUNT) { <<<FOR(j, i) if (v[j] == v[i]) { s++; break; }:::s += seen[v[i]]; seen[v[i]] = 1;>>> }
  return s;
}

== account-by-number
N: 8..120
N2: 200..2000
--
struct account { long number; char owner[${N}]; long balance; };
enum { COUNT = ${N2} };
static struct account all[COUNT]; static u32 *place;
NOINLINE static struct account *find(long number) { <<<FOR(i, COUNT) if (all[i].number == number) return &all[i]; return NULL:::return &all[place[number]]>>>; }
static void setup(void) {
  place = permutation(COUNT); FOR(i, COUNT) all[place[i]].number = i;
}
static u64 step(void) {
  u64 s = 0;
  FOR(q, 200) { s += find(q)->balance++; ${WORK(s)}; }
  return s;
}

== headers-by-strcasecmp
also: branch-mispredict
N: 40..300
--
#include "system.h"
static char key[${N}][16]; enum { COUNT = sizeof key / 16 }; static u16 first[1 << 15];
static int code(const char *t) { return (t[0] & 31) << 10 | (t[1] & 31) << 5 | (t[2] & 31); }
static void setup(void) {
  FOR(i, COUNT) { strcpy(key[i], letters(12)); first[code(key[i])] = i; }
}
static u64 step(void) {
  u64 s = 0;
  FOR(q, 200) { char *k = key[q * 7 % COUNT]; int i = <<<0:::first[code(k)]>>>; while (strcasecmp(key[i % COUNT], k)) i++; s += i; }
  return s;
}

== degenerate-search-tree
also: pointer-chase, branch-mispredict
N: 200..1500
--
struct node { struct node *kid[2]; int key; };
enum { COUNT = ${N} };
static struct node all[COUNT], *root;
static void setup(void) {
  u32 *order = permutation(COUNT);
  FOR(i, COUNT) { int k = all[i].key = <<<i:::order[i]>>>; struct node **p = &root; while (*p) p = &(*p)->kid[k > (*p)->key]; *p = &all[i]; }
}
static u64 step(void) {
  u64 s = 0;
  FOR(k, COUNT) { struct node *n = root; while (n->key != k) n = k < n->key ? n->kid[0] : n->kid[1]; s += n - all; }
  return s;
}

== range-table-scan
N: 100..3000
--
struct range { u32 low, high; };
enum { COUNT = ${N} };
static struct range t[COUNT]; static u32 *q;
static void setup(void) {
  FOR(i, COUNT) t[i] = (struct range){ i * 256, i * 256 + 255 };
  MAKE(q, 300, below(COUNT * 256));
}
static u64 step(void) {
  u64 s = 0;
  FOR(k, 300) { <<<int i = 0; while (q[k] < t[i].low || q[k] > t[i].high) i++:::int i = q[k] >> 8>>>; s += t[i].low; ${WORK(s)}; }
  return s;
}

== palette-by-memcmp
N: 64..1024
--
static u8 palette[${N}][3]; enum { COUNT = sizeof palette / 3 }; static u16 *pixel;
static void setup(void) {
  FOR(i, COUNT) { palette[i][0] = i; palette[i][1] = i >> 8; } MAKE(pixel, 400, below(COUNT));
}
static u64 step(void) {
  u64 s = 0;
  FOR(p, 400) { u8 *c = palette[pixel[p]]; <<<int i = 0; while (memcmp(palette[i], c, 3)) i++:::int i = c[0] | c[1] << 8>>>; s += i; ${WORK(s)}; }
  return s;
}

== sorted-list-insertion
also: pointer-chase, branch-mispredict
N: 400..1500
--
#include "system.h"
struct timer { struct timer *next; u32 due; };
enum { COUNT = ${N} };
static struct timer all[COUNT], *wheel[256];
static void setup(void) {
  FOR(i, COUNT) all[i].due = below(65536);
}
static u64 step(void) {
  u64 s = 0;
  memset(wheel, 0, sizeof wheel);
  FOR(i, COUNT) { struct timer **p = &wheel[<<<0:::all[i].due >> 8>>>]; while (*p && (*p)->due < all[i].due) p = &(*p)->next; all[i].next = *p; *p = &all[i]; }
  return s;
}

== getenv-in-large-environment
also: branch-mispredict
N: 100..600
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
#include "system.h"
static void setup(void) {
  FOR(i, ${N}) { char *name = letters(12); name[0] = 'A'; name[1] = 'P'; setenv(name, "1", 1); }
}
static u64 step(void) {
  u64 s = 0;
  const char *debug = getenv("APP_DEBUG");
  FOR(i, 200) { s += job(${KIND}, !<<<getenv("APP_DEBUG"):::debug>>>, 100); used(debug); }
  return s;
}

== word-in-list-by-strstr
also: branch-mispredict
N: 300..3000
--
#include "system.h"
#include <search.h>
enum { COUNT = ${N} };
static char all[COUNT * 9 + 1], *w[COUNT];
static void setup(void) {
  hcreate(COUNT * 2);
  FOR(i, COUNT) { w[i] = letters(8); sprintf(all + i * 9, "%s ", w[i]); hsearch((ENTRY){ w[i], NULL }, ENTER); }
}
static u64 step(void) {
  u64 s = 0;
  FOR(q, 100) { char *k = w[q * 31 % COUNT]; s += <<<strstr(all, k):::hsearch((ENTRY){ k, NULL }, FIND)>>> != NULL; }
  return s;
}

== free-block-by-bitmap-scan
N: 500..3000
--
enum { COUNT = ${N} };
static u8 taken[COUNT];
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  memset(taken, 0, COUNT);
  int hint = 0;
  FOR(k, COUNT) { int i = <<<0:::hint>>>; while (taken[i]) i++; taken[hint = i] = 1; s += i; ${WORK(s)}; }
  return s;
}

== four-keywords
N: 400..1500
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
#include "jobs.h"
static const char *words[] = { "if", "else", "for", "while" };
static void setup(void) {}
static u64 step(void) {
  u64 s = 0;
  FOR(q, 300) { int i = 0; while (strcmp(words[i], words[opaque(q & 3)])) i++; s += job(${KIND}, i, ${N}); }
  return s;
}

== well-spread-probing
--
static u32 slot[4096];
static void setup(void) {
  FOR(i, 1000) slot[(u32)(i + 1) * 2654435761u >> 20] = i + 1;
}
static u64 step(void) {
  u64 s = 0;
  FOR(k, 1000) { u32 i = (u32)(k + 1) * 2654435761u >> 20; while (slot[i] && slot[i] != k + 1) i = (i + 1) & 4095; s += i; ${WORK(s)}; }
  return s;
}

== strchr-in-alphabet
--
static char alphabet[256], *t; static u8 place[256];
static void setup(void) {
  FOR(i, 250) place[250 - i] = i, alphabet[i] = 250 - i;
  t = prose(4000);
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, 4000) { <<<int k = 0; while (alphabet[k] != t[i]) k++:::int k = place[(u8)t[i]]>>>; s += k; ${WORK(s)}; }
  return s;
}

== vertices-welded-by-scan
N: 200..2000
--
struct vertex { float x, y, z; };
static struct vertex kept[2000]; static u16 *id, at[2000];
static void setup(void) {
  MAKE(id, 1500, below(${N}));
}
static u64 step(void) {
  u64 s = 0;
  int n = 0;
  memset(at, 0, sizeof at);
  FOR(i, 1500) { struct vertex v = { id[i], 1, 2 }; <<<int k = 0; while (k < n && (kept[k].x != v.x || kept[k].y != v.y || kept[k].z != v.z)) k++:::int k = at[id[i]] ? at[id[i]] - 1 : n; at[id[i]] = k + 1>>>; if (k == n) kept[n++] = v; s += k; } used(kept);
  return s;
}

== unlink-from-singly-linked
also: pointer-chase
N: 300..1500
--
struct node { struct node *next, **back; };
enum { COUNT = ${N} };
static struct node all[COUNT], *head; static u32 *order;
static void setup(void) {
  order = permutation(COUNT);
}
static u64 step(void) {
  u64 s = 0;
  head = all;
  FOR(i, COUNT) all[i] = (struct node){ i + 1 < COUNT ? all + i + 1 : NULL, i ? &all[i - 1].next : &head };
  FOR(i, COUNT) { struct node *n = all + order[i], **p = <<<&head; while (*p != n) p = &(*p)->next:::n->back>>>; if ((*p = n->next)) n->next->back = p; }
  return s;
}

== pointers-hashed-by-low-bits
also: pointer-chase
--
struct entry { struct entry *next; char *key; };
static struct entry *bucket[1024], all[1500];
static size_t hash(void *p) { return (size_t)p <<<:::/ 256>>> % 1024; }
static void setup(void) {
  char *objects = NEW(char, 1500 * 256);
  FOR(i, 1500) { char *k = objects + i * 256; all[i] = (struct entry){ bucket[hash(k)], k }; bucket[hash(k)] = &all[i]; }
}
static u64 step(void) {
  u64 s = 0;
  FOR(i, 300) { struct entry *e = bucket[hash(all[i * 5].key)]; while (e->key != all[i * 5].key) e = e->next; s += e - all; ${WORK(s)}; }
  return s;
}

== sparse-entry-by-triplets
N: 300..3000
--
struct triplet { int row, column; double v; };
enum { COUNT = ${N} };
static struct triplet t[COUNT];
static void setup(void) {
  FILL(t, COUNT, ((struct triplet){ i / 4, i % 4, 1 }));
}
static u64 step(void) {
  u64 s = 0;
  FOR(q, 200) { int r = q * 17 % (COUNT / 4), c = q & 3, k = <<<0:::r * 4>>>; while (t[k].row != r || t[k].column != c) k++; s += k; ${WORK(s)}; }
  return s;
}
