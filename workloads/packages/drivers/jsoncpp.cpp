#include <json/json.h>

#include "driver.h"

static Json::Value parse_text()
{
	Json::Value root;

	Json::Reader().parse(text, text + text_size, root, false);
	return root;
}

static void parse()
{
	REPEAT(1)
		sink += parse_text().size();
}

/* Asks each record for a number under a key that holds text. */
static void mistyped()
{
	const Json::Value root = parse_text();

	REPEAT(1)
		for (const Json::Value &record : root)
			try {
				sink += setting || record["name"].isInt() ? record["name"].asInt()
									  : 1;
			} catch (const Json::LogicError &) {
				sink += 1;
			}
}

MAIN(JOB(parse), JOB(mistyped))
