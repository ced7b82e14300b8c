#include <re2/re2.h>

#include <thread>

#include "driver.h"

static const char pattern[] = "(t[aeiou]+\\w*) (\\w+[st]) ";

template <class Match> static void each_piece(size_t length, Match match)
{
	long found = 0;

	REPEAT(1)
		for (size_t at = 0; at + length <= text_size; at += length)
			found += match(re2::StringPiece(text + at, length));
	sink = found;
}

static void search()
{
	RE2 kept(pattern);

	each_piece(300, [&](auto piece) {
		return setting ? RE2::PartialMatch(piece, pattern) : RE2::PartialMatch(piece, kept);
	});
}

/* Each match takes a reader's lock inside the pattern, which two threads may share. */
static void threads()
{
	RE2 first(pattern), second(pattern);
	auto work = [](const RE2 *expression) {
		each_piece(8, [&](auto piece) { return RE2::PartialMatch(piece, *expression); });
	};
	std::thread other(work, setting ? &first : &second);

	work(&first);
	other.join();
}

MAIN(JOB(search), JOB(threads))
