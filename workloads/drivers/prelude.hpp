// What every C++ template may use without including or defining it.
#include <bits/stdc++.h>

#include "jobs.h"
#include "system.h"

using namespace std;

// Calls step(state) again and again, prints SECONDS UNITS and ends the process.
[[noreturn]] void repeat_step(u64 (*step)(void *), void *state);

// Ends a template's set-up. It never returns, so the step may refer to local variables.
template <class Step> void repeat(Step step)
{
	repeat_step([](void *state) -> u64 { return (*static_cast<Step *>(state))(); }, &step);
}

// The compiler must build this object in memory, and may assume nothing of it afterwards.
template <class T> void keep(const T &object)
{
	used(&object);
}

template <class T = int> vector<T> ints(size_t n, u64 bound)
{
	vector<T> numbers(n);
	for (auto &number : numbers)
		number = T(below(bound));
	return numbers;
}

template <class T = double> vector<T> reals(size_t n)
{
	vector<T> numbers(n);
	for (auto &number : numbers)
		number = T(unit());
	return numbers;
}

// The numbers below n in random order.
vector<int> shuffled(size_t n);
string word(size_t length);
vector<string> words(size_t n, size_t shortest, size_t longest);
// Words, spaces and line ends.
string paragraphs(size_t bytes);
// The path of a file that holds the text and ends with the process.
const char *scratch_file(const string &text = "");
// Puts such a file in the place of standard input or output.
void redirect(int fd, const string &text);

// Runs work(id) in n new threads, and gives the sum of what they return.
template <class Work> u64 on_threads(int n, Work work)
{
	vector<thread> threads;
	atomic<u64> sum{ 0 };
	for (int id = 0; id < n; id++)
		threads.emplace_back([&, id] { sum += work(id); });
	for (auto &thread : threads)
		thread.join();
	return sum;
}

// A barrier at which threads sleep; C++17 has none.
class Barrier {
	mutex lock;
	condition_variable released;
	int parties, waiting = 0;
	long round = 0;

    public:
	explicit Barrier(int n) : parties(n)
	{
	}

	void wait()
	{
		unique_lock guard(lock);
		long mine = round;
		if (++waiting == parties) {
			waiting = 0;
			round++;
			released.notify_all();
		}
		released.wait(guard, [&] { return round != mine; });
	}
};

// A bounded queue between threads, which sleep when it is full or empty.
template <class T> class Channel {
	mutex lock;
	condition_variable filled, drained;
	deque<T> items;
	size_t capacity;

    public:
	explicit Channel(size_t n) : capacity(n)
	{
	}

	void push(T item)
	{
		unique_lock guard(lock);
		drained.wait(guard, [&] { return items.size() < capacity; });
		items.push_back(move(item));
		filled.notify_one();
	}

	T pop()
	{
		unique_lock guard(lock);
		filled.wait(guard, [&] { return !items.empty(); });
		T item = move(items.front());
		items.pop_front();
		drained.notify_one();
		return item;
	}
};
