/* A loopback server with 200 threads, each with its own epoll set, of which two get clients.
 * It prints its port, and ends at the request after `size` of them. Its handler walks a scattered
 * list; the fix walks the pool in order.
 *
 * fault: pointer-chase in handle_request
 * build: gcc -O2
 * client: clients/epoll_load.c
 * twin-size: 1200
 */
#include "../workload.h"
#include <arpa/inet.h>
#include <stdatomic.h>
#include <sys/epoll.h>
#include <unistd.h>

enum {
	THREADS = 200,
	ROUTES = 1 << 17
};

static struct route {
	struct route *next;
	uint64_t prefix;
} routes[ROUTES];
static uint32_t order[ROUTES];
static int pollers[THREADS];
static atomic_long remaining;

SEPARATE static uint64_t handle_request(uint64_t address)
{
	uint64_t matches = 0;

#ifdef FIXED
	for (const struct route *route = routes; route < routes + ROUTES; route++)
#else
	for (const struct route *route = &routes[order[0]]; route; route = route->next) /* guilty */
#endif
		matches += (route->prefix * address >> 56) == 0;
	return matches + digest(address, 30000);
}

static void *serve(void *poller)
{
	struct epoll_event event;
	uint64_t message;

	for (;;) {
		require(epoll_wait(*(int *)poller, &event, 1, -1) == 1, "epoll_wait");
		if (recv(event.data.fd, &message, sizeof(message), MSG_WAITALL) !=
		    sizeof(message)) {
			close(event.data.fd);
			continue;
		}
		if (remaining-- == 0)
			_exit(0);
		message = handle_request(message);
		send(event.data.fd, &message, sizeof(message), MSG_NOSIGNAL);
	}
}

static int listen_on_loopback(void)
{
	struct sockaddr_in address = { .sin_family = AF_INET,
				       .sin_addr.s_addr = htonl(INADDR_LOOPBACK) };
	socklen_t length = sizeof(address);
	int fd = socket(AF_INET, SOCK_STREAM, 0);

	require(fd >= 0 && !bind(fd, (struct sockaddr *)&address, length) && !listen(fd, 16) &&
			!getsockname(fd, (struct sockaddr *)&address, &length),
		"listening on loopback");
	printf("%d\n", ntohs(address.sin_port));
	fflush(stdout);
	return fd;
}

int main(int argc, char **argv)
{
	remaining = size_argument(argc, argv, 250);
	random_order(order, ROUTES, 77);
	for (size_t i = 0; i < ROUTES; i++)
		routes[order[i]] =
			(struct route){ i + 1 < ROUTES ? &routes[order[i + 1]] : NULL, i };
	for (int i = 0; i < THREADS; i++) {
		pthread_t thread;

		pollers[i] = epoll_create1(0);
		require(pollers[i] >= 0 && !pthread_create(&thread, NULL, serve, &pollers[i]),
			"thread");
	}
	for (int listener = listen_on_loopback(), next = 0;; next = (next + 1) % THREADS) {
		struct epoll_event event = { .events = EPOLLIN,
					     .data.fd = accept(listener, NULL, NULL) };

		require(!epoll_ctl(pollers[next], EPOLL_CTL_ADD, event.data.fd, &event), "accept");
	}
}
