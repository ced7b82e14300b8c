/* Sleeps in read until a slow sender writes, and then does a little work.
 *
 * fault: none
 * build: gcc -O2
 */
#include "../workload.h"
#include <sys/wait.h>
#include <unistd.h>

static void send_slowly(int fd, long messages)
{
	for (uint32_t message = 0; message < messages; message++) {
		usleep(15000);
		require(write(fd, &message, sizeof(message)) == sizeof(message), "write");
	}
}

SEPARATE static uint64_t receive_all(int fd)
{
	uint64_t total = 0;
	uint32_t message;

	while (read(fd, &message, sizeof(message)) == sizeof(message))
		total += digest(message, 1500000);
	return total;
}

int main(int argc, char **argv)
{
	long messages = size_argument(argc, argv, 22);
	int ends[2];

	require(!pipe(ends), "pipe");
	pid_t sender = fork();
	require(sender >= 0, "fork");
	if (sender == 0) {
		send_slowly(ends[1], messages);
		return 0;
	}
	close(ends[1]);
	printf("%lu\n", receive_all(ends[0]));
	waitpid(sender, NULL, 0);
	return 0;
}
