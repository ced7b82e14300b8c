/* Saves a checkpoint after every step through a file opened with O_DSYNC.
 * The fix opens it plainly and syncs at the end.
 *
 * fault: sync-io in save
 * build: g++ -O3
 * twin-size: 8500
 */
#include "../workload.h"
#include <array>
#include <fcntl.h>
#include <unistd.h>

#ifdef FIXED
constexpr int open_flags = 0;
#else
constexpr int open_flags = O_DSYNC;
#endif

using State = std::array<uint32_t, 128>;

SEPARATE static void save(int fd, const State &state, long slot)
{
	ssize_t written = pwrite(fd, &state, sizeof(state), slot * sizeof(state)); /* guilty */
	require(written == sizeof(state), "pwrite");
}

SEPARATE static void simulate(State &state, long step)
{
	state[step % state.size()] = digest(state[(step + 5) % state.size()] + step, 12000);
}

int main(int argc, char **argv)
{
	long steps = size_argument(argc, argv, 3300);
	char path[] = "checkpoint-XXXXXX"; /* here, because /tmp may not be on a disk */
	int fd = mkostemp(path, open_flags);
	State state{};

	require(fd >= 0, "creating a file in the current folder");
	unlink(path);
	for (long step = 0; step < steps; step++) {
		simulate(state, step);
		save(fd, state, step % 64);
	}
	require(!fdatasync(fd), "fdatasync");
	close(fd);
	printf("%u\n", state[0]);
}
