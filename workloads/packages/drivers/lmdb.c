#include <unistd.h>

#include "driver.h"
#include "lmdb.h"

static MDB_env *environment;
static MDB_txn *transaction;
static MDB_dbi table;

static void open_store(unsigned flags)
{
	char path[] = "lmdb-XXXXXX";

	close(mkstemp(path));
	mdb_env_create(&environment);
	mdb_env_set_mapsize(environment, 1 << 30);
	if (mdb_env_open(environment, path, flags | MDB_NOSUBDIR | MDB_NOLOCK, 0600))
		abort();
	unlink(path);
	mdb_txn_begin(environment, NULL, 0, &transaction);
	mdb_dbi_open(transaction, NULL, MDB_INTEGERKEY, &table);
}

/* Commits after each `batch` of rows. */
static void put_rows(size_t count, size_t batch)
{
	for (size_t row = 0; row < count; row++) {
		MDB_val key = { sizeof(row), &row }, value = key;

		mdb_put(transaction, table, &key, &value, 0);
		if ((row + 1) % batch == 0) {
			mdb_txn_commit(transaction);
			mdb_txn_begin(environment, NULL, 0, &transaction);
		}
	}
}

static void durable(void)
{
	open_store(0);
	put_rows(rounds * 20, setting);
}

static void unsynced(void)
{
	open_store(MDB_NOSYNC);
	put_rows(rounds * 500, setting);
}

/* Reads rows in order, or at random if `setting`. */
static void get(void)
{
	enum {
		ROWS = 1 << 14
	};

	open_store(MDB_NOSYNC);
	put_rows(ROWS, ROWS);
	REPEAT(10000) {
		size_t row = (setting ? next_random() : repeat / 64) % ROWS;
		MDB_val key = { sizeof(row), &row }, value;

		sink += mdb_get(transaction, table, &key, &value);
	}
}

MAIN(JOB(durable), JOB(unsynced), JOB(get))
