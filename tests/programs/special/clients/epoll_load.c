/* epoll_load PORT: sends requests to epoll_server on loopback, one at a time over two
 * connections in turn, until the server ends. Prints how many were answered, and their sum. */
#include "../../workload.h"
#include <arpa/inet.h>
#include <unistd.h>

static int connect_to(long port)
{
	struct sockaddr_in address = { .sin_family = AF_INET,
				       .sin_port = htons(port),
				       .sin_addr.s_addr = htonl(INADDR_LOOPBACK) };
	int fd = socket(AF_INET, SOCK_STREAM, 0);

	require(fd >= 0 && !connect(fd, (struct sockaddr *)&address, sizeof(address)), "connect");
	return fd;
}

int main(int argc, char **argv)
{
	long port = size_argument(argc, argv, 0);

	require(port > 0 && port < 65536, "give the port that epoll_server printed");
	int connections[2] = { connect_to(port), connect_to(port) };
	uint64_t answered = 0, total = 0;

	for (;; answered++) {
		uint64_t message = (answered + 1) * 0x9e3779b97f4a7c15U;
		int fd = connections[answered % 2];

		if (send(fd, &message, sizeof(message), MSG_NOSIGNAL) != sizeof(message) ||
		    recv(fd, &message, sizeof(message), MSG_WAITALL) != sizeof(message))
			break;
		total += message;
	}
	close(connections[0]);
	close(connections[1]);
	printf("%lu %lu\n", answered, total);
	return 0;
}
