#include <leveldb/db.h>
#include <leveldb/write_batch.h>
#include <unistd.h>

#include "driver.h"

/* Writes `setting` rows at a time. */
static void put_rows(long count, bool sync)
{
	std::string path = "leveldb-" + std::to_string(getpid());
	leveldb::Options options;
	leveldb::WriteOptions writing;
	leveldb::WriteBatch batch;
	leveldb::DB *store;

	options.create_if_missing = true;
	options.write_buffer_size = 64 << 20;
	writing.sync = sync;
	if (!leveldb::DB::Open(options, path, &store).ok())
		abort();
	for (long row = 1; row <= count; row++) {
		batch.Put(std::to_string(row), "value");
		if (row % setting == 0) {
			store->Write(writing, &batch);
			batch.Clear();
		}
	}
	delete store;
	leveldb::DestroyDB(path, options);
}

static void durable()
{
	put_rows(rounds * 20, true);
}

static void unsynced()
{
	put_rows(rounds * 1000, false);
}

MAIN(JOB(durable), JOB(unsynced))
