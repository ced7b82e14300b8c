// Runs one instance of a C++ template. The generator appends the instances to this file.

// The clock is read about this often, so that reading it takes no noticeable time.
static const double BATCH_SECONDS = 200e-6;

extern void (*const instances[])();
extern const size_t instance_count;

// A template may redirect standard output.
static int report_fd;

vector<int> shuffled(size_t n)
{
	vector<int> order(n);
	iota(order.begin(), order.end(), 0);
	for (size_t left = n; left > 1; left--)
		swap(order[left - 1], order[below(left)]);
	return order;
}

string word(size_t length)
{
	string text(length, 'a');
	for (char &letter : text)
		letter += below(26);
	return text;
}

vector<string> words(size_t n, size_t shortest, size_t longest)
{
	vector<string> all(n);
	for (auto &text : all)
		text = word(shortest + below(longest - shortest + 1));
	return all;
}

string paragraphs(size_t bytes)
{
	string text = word(bytes);
	for (size_t at = 4; at < bytes; at += 2 + below(9))
		text[at] = below(10) ? ' ' : '\n';
	return text;
}

const char *scratch_file(const string &text)
{
	return scratch_path(text.c_str());
}

void redirect(int fd, const string &text)
{
	require(dup2(scratch_fd(text.c_str()), fd) == fd, "dup2");
}

void repeat_step(u64 (*volatile step)(void *), void *state)
{
	const char *wanted = getenv("ADVISE_SECONDS");
	double seconds = wanted ? strtod(wanted, nullptr) : 1, elapsed = 0;
	long units = 0, batch = 1;

	KEEP(step(state)); // maps the pages that only the step touches
	auto start = chrono::steady_clock::now();
	do {
		double before = elapsed;
		FOR(i, batch) KEEP(step(state));
		units += batch;
		elapsed = chrono::duration<double>(chrono::steady_clock::now() - start).count();
		if (elapsed - before < BATCH_SECONDS / 2)
			batch *= 2;
	} while (elapsed < seconds);
	dprintf(report_fd, "%.9f %ld\n", elapsed, units);
	_exit(0);
}

int main(int argc, char **argv)
{
	size_t index = argc == 2 ? strtoul(argv[1], nullptr, 10) : instance_count;

	if (index >= instance_count) {
		fprintf(stderr, "usage: %s INSTANCE, a number below %zu\n", argv[0],
			instance_count);
		return 2;
	}
	report_fd = dup(STDOUT_FILENO);
	instances[index]();
	fprintf(stderr, "%s: instance %zu did not call repeat\n", argv[0], index);
	return 1;
}
