#include <iostream>

#include "driver.h"
#include "rapidjson/document.h"
#include "rapidjson/filewritestream.h"
#include "rapidjson/ostreamwrapper.h"
#include "rapidjson/writer.h"

using namespace rapidjson;

static void parse()
{
	REPEAT(1)
		sink += Document().Parse(text).Size();
}

static void parse_on_heap()
{
	REPEAT(1)
		sink += GenericDocument<UTF8<>, CrtAllocator>().Parse(text).Size();
}

template <class Stream> static void write_to(Stream &stream)
{
	Document document;

	document.Parse(text);
	REPEAT(1) {
		Writer<Stream> writer(stream);

		document.Accept(writer);
	}
}

static void print()
{
	static char buffer[1 << 16];
	OStreamWrapper characters(std::cout);
	FileWriteStream blocks(stdout, buffer, sizeof(buffer));

	if (setting)
		write_to(characters);
	else
		write_to(blocks);
}

MAIN(JOB(parse), JOB(parse_on_heap), JOB(print))
