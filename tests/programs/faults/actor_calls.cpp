/* Asks an actor thread for every small result and waits for it. The fix calls the function.
 *
 * fault: context-switches in ask or answer_calls
 * build: g++ -O2
 * twin-size: 470000
 */
#include "../workload.h"
#include <condition_variable>
#include <mutex>
#include <thread>

static std::mutex lock;
static std::condition_variable changed;
static enum {
	idle,
	asked,
	closing
} state;
static uint32_t message;

SEPARATE static void answer_calls()
{
	std::unique_lock<std::mutex> guard(lock);
	for (;;) {
		changed.wait(guard, [] { return state != idle; }); /* guilty */
		if (state == closing)
			return;
		message = digest(message, 150);
		state = idle;
		changed.notify_one(); /* guilty */
	}
}

SEPARATE static uint32_t ask(uint32_t question)
{
#ifdef FIXED
	return digest(question, 150);
#else
	std::unique_lock<std::mutex> guard(lock);
	message = question;
	state = asked;
	changed.notify_one();
	changed.wait(guard, [] { return state == idle; }); /* guilty */
	return message;
#endif
}

int main(int argc, char **argv)
{
	long calls = size_argument(argc, argv, 11000);
	std::thread actor(answer_calls);
	uint64_t total = 0;

	for (long call = 0; call < calls; call++)
		total += ask(call);
	lock.lock();
	state = closing;
	lock.unlock();
	changed.notify_one();
	actor.join();
	printf("%lu\n", total);
}
