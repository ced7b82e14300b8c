#include "zlib.h"
#include "driver.h"

static Bytef packed[1 << 20], unpacked[1 << 20];

static uLongf pack_once(size_t length, int level)
{
	uLongf size = sizeof(packed);

	compress2(packed, &size, (Bytef *)text, length, level);
	return size;
}

static void pack(void)
{
	REPEAT(1)
		sink += pack_once(text_size, (int)setting);
}

static void messages(void)
{
	REPEAT(20)
		sink += pack_once(500, 1);
}

static void unpack(void)
{
	uLongf packed_size = pack_once(text_size, 1);

	REPEAT(1) {
		uLongf size = sizeof(unpacked);

		uncompress(unpacked, &size, packed, packed_size);
	}
}

static void checksum(void)
{
	REPEAT(1)
		for (size_t at = 0; at + setting <= text_size; at += setting)
			sink = adler32(sink, (Bytef *)text + at, setting);
}

static void store(void)
{
	gzFile out = gzdopen(1, "wb0");

	REPEAT(1)
		for (size_t at = 0; at + setting <= text_size; at += setting)
			gzwrite(out, text + at, setting);
	gzclose(out);
}

MAIN(JOB(pack), JOB(messages), JOB(unpack), JOB(checksum), JOB(store))
