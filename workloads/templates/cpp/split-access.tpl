== packed-records
--
struct <<<__attribute__((packed)):::>>> Record { char tag[60]; u64 count; char rest[<<<60:::56>>>]; };
void run() {
  alignas(64) Record r[200] = {};
  repeat([&] {
    u64 s = 0;
    for (int k = 0; k < 40; k++) { for (int i = 0; i < 200; i++) r[i].count += i; keep(r); }
    return s;
  });
}

== payload-after-odd-header
--
using Block = array<u64, 2>;
void run() {
  alignas(64) char packet[20000] = {}; char *buffer = packet + <<<56:::64>>>;
  repeat([&] {
    u64 s = 0;
    for (int k = 0; k < 40; k++) for (int i = 0; i < 256; i++) { Block b{u64(i), u64(k)}; keep(b); memcpy(buffer + i * 64, &b, 16); }
    return s;
  });
}

== counter-across-pages
--
alignas(4096) char pages[8192];
void run() {
  char *at = pages + <<<4092:::4088>>>;
  repeat([&] {
    u64 s = 0;
    for (int i = 0; i < 5000; i++) { u64 n; memcpy(&n, at, 8); n += i; memcpy(at, &n, 8); keep(at); ${WORK(s)}; }
    return s;
  });
}

== vectors-off-alignment
--
using Lanes = float __attribute__((vector_size(16), aligned(4)));
void run() {
  alignas(64) float samples[5000] = {}; float *x = samples + <<<14:::12>>>;
  repeat([&] {
    u64 s = 0;
    for (int k = 0; k < 50; k++) { for (int i = 0; i < 256; i++) *(Lanes *)(x + i * 16) += 1; keep(x); }
    return s;
  });
}

== unaligned-within-lines
KIND: 0 | 1 | 2 | 3 | 4 | 5
--
void run() {
  alignas(64) char lines[9000] = {}; char *at = lines + 3;
  repeat([&] {
    u64 s = 0;
    for (int k = 0; k < 10; k++) for (int i = 0; i < 128; i++) { u32 n; memcpy(&n, at + i * 64, 4); s += job(${KIND}, n, 10); }
    return s;
  });
}
