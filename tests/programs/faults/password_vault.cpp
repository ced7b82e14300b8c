/* Two threads derive keys while they hold the vault's lock.
 * The fix takes the lock only to store a batch of finished keys.
 *
 * fault: lock-contention in *rekey*
 * build: clang++ -O2
 * twin-size: 2600
 */
#include "../workload.h"
#include <array>
#include <mutex>
#include <thread>

constexpr int BATCH = 64, STRETCH = 600;

static std::mutex vault_lock;
static std::array<uint32_t, BATCH> vault;

SEPARATE static void rekey(uint32_t salt, long batches)
{
	for (long batch = 0; batch < batches; batch++) {
#ifdef FIXED
		std::array<uint32_t, BATCH> keys{};

		for (int slot = 0; slot < BATCH; slot++)
			keys[slot] = digest(salt + batch * BATCH + slot, STRETCH);
		std::lock_guard<std::mutex> held(vault_lock);
		for (int slot = 0; slot < BATCH; slot++)
			vault[slot] ^= keys[slot];
#else
		for (int slot = 0; slot < BATCH; slot++) {
			std::lock_guard<std::mutex> held(vault_lock); /* guilty */
			vault[slot] ^= digest(salt + batch * BATCH + slot, STRETCH);
		}
#endif
	}
}

int main(int argc, char **argv)
{
	long batches = size_argument(argc, argv, 2000);
	std::thread staff(rekey, 409, batches), guests(rekey, 900000000, batches);
	uint64_t total = 0;

	staff.join();
	guests.join();
	for (uint32_t key : vault)
		total += key;
	printf("%lu\n", total);
}
